#pragma once

#include "io/formats/base/format.h"

namespace topple {

/// What resources/viewer/planck_loader.js builds: planck.js's own definitions, with all that it lacks worked out.
class PlanckFormat : public JsonFormat {
public:
    QString id() const override { return "planck"; }
    QString title() const override { return "planck.js"; }

    bool recognisesJson(const Json& root) const override { return root["format"].text() == "topple-planck"; }
    /// It is for a game, and cannot be read back.
    SceneFile readJson(const Json& root, const FormatOptions& options, Report& report) const override;
    QByteArray write(const SceneFile& file, const FormatOptions& options, Report& report) const override;
};

} // namespace topple
