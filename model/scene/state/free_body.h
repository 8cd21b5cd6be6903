#pragma once

#include "model/core/ids.h"
#include "model/geometry/vec2.h"

namespace topple {

enum class Cause : std::uint8_t {
    Weight,
    Normal,
    Friction,
    Tension,
    Compression,
    Spring,
    Joint,
    Applied,
    Attraction,
    Buoyancy,
    Drag,
    Damping,
    Hand,
    Other
};

struct ActingForce {
    Cause cause = Cause::Other;
    Vec2 force;
    Vec2 arm;         ///< From the centre of mass to where it acts, along the world's axes.
    float couple = 0; ///< A torque that comes with no force, as a motor's does.
};

/// What acts on a body, as the mean over the coming step. The forces add up to its mass times the acceleration.
struct FreeBody {
    BodyId body{};
    std::vector<ActingForce> forces;
    Vec2 acceleration;
};

} // namespace topple
