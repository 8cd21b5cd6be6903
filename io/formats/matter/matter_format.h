#pragma once

#include "io/formats/base/format.h"
#include "io/formats/matter/matter_units.h"

namespace topple::matter {

// The steps of reading and writing Matter.js files.

/// Reads saved states and MatterTools exports. Throws FileError.
Scene readScene(const Json& root, const FormatOptions& options, Report& report);

/// Writes the bare array for rectangles and circles under default gravity and filters, else an object with constraints.
QByteArray writeScene(const Scene& scene, const FormatOptions& options, Report& report);
/// Writes the bare array, whatever the scene holds.
QByteArray writeBareArray(const Scene& scene, const FormatOptions& options, Report& report);

/// What the bare array can hold of a scene: bodies of one box or circle, without joints. A body that keeps its id has
/// the same centre as in the full export, and a piece of one gets a new id.
Scene bareSceneOf(const Scene& scene, Units units, Report& report);

/// A constraint of Matter.js lets its bodies collide. This changes the filters of their first shapes, which stand for
/// the bodies there, so that they keep apart what joints keep apart here.
void separateJoinedBodies(Scene& scene, Report& report);

} // namespace topple::matter
