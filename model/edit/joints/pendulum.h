#pragma once

#include "model/edit/draft.h"

namespace topple {

/// A dynamic body that a distance joint hangs from the world or from a static body.
struct Pendulum {
    BodyId bob{};
    Vec2 anchor; ///< In the bob's frame.
    Vec2 pivot;  ///< In the world's frame.
    Vec2 down;   ///< Of length 1, along gravity.

    static std::optional<Pendulum> of(const Scene& scene, JointId id);

    /// Counter-clockwise from hanging straight down.
    float swingAngle(const Motion& motion) const;
};

// These move the bob both now and at the start, so that a Reset keeps what was typed. Any other joint is left alone.

/// Moves the bob along the rod until it is at the joint's length.
void fitBobToLength(Draft& draft, JointId id);
/// Turns the bob about the pivot to that swing angle, and lets it go from rest.
void releaseBobAt(Draft& draft, JointId id, float swingAngle);

} // namespace topple
