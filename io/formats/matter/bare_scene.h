#pragma once

#include "io/formats/base/format.h"
#include "io/formats/matter/matter_units.h"

namespace topple::matter {

/// What the bare array can hold of a scene: bodies of one box or circle, without joints. A body that keeps its id has
/// the same centre as in the full export, and a piece of one gets a new id.
Scene bareSceneOf(const Scene& scene, Units units, Report& report);

} // namespace topple::matter
