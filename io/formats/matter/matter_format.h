#pragma once

#include "io/formats/base/format.h"

namespace topple {

/// Matter.js saved states, and exports of the MatterTools Inspector.
class MatterFormat : public JsonFormat {
public:
    QString id() const override { return "matter"; }
    QString title() const override { return "Matter.js"; }
    bool usesPixels() const override { return true; }
    bool linksPictures() const override { return true; }
    bool recognisesJson(const Json& root) const override;
    SceneFile readJson(const Json& root, const FormatOptions& options, Report& report) const override;
    QByteArray write(const SceneFile& file, const FormatOptions& options, Report& report) const override;
};

/// The bare array of rectangles and circles, whatever the scene. It is read as any saved state is.
class MatterArrayFormat : public MatterFormat {
public:
    QString id() const override { return "matter-array"; }
    QString title() const override { return "Matter.js bare array"; }
    bool linksPictures() const override { return false; }
    QByteArray write(const SceneFile& file, const FormatOptions& options, Report& report) const override;
};

} // namespace topple
