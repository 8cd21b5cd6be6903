#pragma once

#include "model/core/ids.h"
#include "model/geometry/vec2.h"

namespace topple {

/// A force that acts at the centre of a dynamic body for one step. Any other body ignores it.
struct Push {
    BodyId body{};
    Vec2 force;
    float torque = 0;
    /// These resist all forces in that step, and have no weight.
    float addedMass = 0;
    float addedInertia = 0;
};

} // namespace topple
