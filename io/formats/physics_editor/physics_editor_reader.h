#pragma once

#include "io/formats/base/format.h"

namespace topple {

/// PhysicsEditor's export for Phaser and Matter.js: a library of bodies without places, which are laid out in a row.
class PhysicsEditorReader : public Reader {
public:
    QString title() const override { return "PhysicsEditor"; }
    bool usesPixels() const override { return true; }

    bool recognises(const Contents& contents) const override;
    SceneFile read(const Contents& contents, const FormatOptions& options, Report& report) const override;
};

} // namespace topple
