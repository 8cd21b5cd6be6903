#pragma once

#include "io/formats/base/format.h"

namespace topple {

/// The core's scene file as a Format. It decodes and checks every picture that a file embeds.
class ToppleFormat : public JsonFormat {
public:
    QString id() const override { return "topple"; }
    QString title() const override { return "Topple"; }
    bool recognisesJson(const Json& root) const override;
    SceneFile readJson(const Json& root, const FormatOptions& options, Report& report) const override;
    QByteArray write(const SceneFile& file, const FormatOptions& options, Report& report) const override;
};

} // namespace topple
