#pragma once

#include "io/formats/format.h"

namespace topple {

/// ammo.js save games. They have no shapes, so read() only explains how to apply one, as it does for stream rows.
class AmmoFormat : public Format {
public:
    QString id() const override { return "ammo"; }
    QString title() const override { return "ammo.js state"; }
    bool recognises(const Json& root) const override;
    SceneFile read(const Json& root, const FormatOptions& options, Report& report) const override;
    QByteArray write(const SceneFile& file, const FormatOptions& options, Report& report) const override;
};

} // namespace topple
