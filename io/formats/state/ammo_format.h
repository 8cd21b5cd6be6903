#pragma once

#include "io/formats/base/format.h"

namespace topple {

/// ammo.js save games. They have no shapes, so reading only explains how to apply one, as it does for stream rows.
class AmmoFormat : public JsonFormat {
public:
    QString id() const override { return "ammo"; }
    QString title() const override { return "ammo.js state"; }
    bool recognisesJson(const Json& root) const override;
    SceneFile readJson(const Json& root, const FormatOptions& options, Report& report) const override;
    QByteArray write(const SceneFile& file, const FormatOptions& options, Report& report) const override;
};

} // namespace topple
