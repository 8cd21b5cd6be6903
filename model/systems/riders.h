#pragma once

#include "model/core/ids.h"
#include "model/geometry/vec2.h"

#include <map>

namespace topple {

class Run;

/// Lets what stands on these platforms keep its footing, as they are about to take these velocities.
void carryRiders(Run& run, const std::map<BodyId, Vec2>& velocities);

} // namespace topple
