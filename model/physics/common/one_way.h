#pragma once

#include "model/scene/rays.h"

namespace topple {

/// Another shape where it meets a one-way shape. All is in the world's frame.
struct OneWayMeeting {
    Vec2 up;     ///< The +y of the one-way shape's body.
    Vec2 normal; ///< Out of the one-way shape,
    Vec2 point;  ///< on its surface.
    float partingSpeed = 0;
    const Shape& other;
    Transform otherPlace;

    /// Whether the other lands on it, and is not on its way through. It may be sunk in by that much.
    bool isLanding(float tolerance) const {
        constexpr float kSteepest = 0.3F;
        constexpr float kRising = 0.5F;
        const Vec2 lowest = otherPlace.toWorld(farthestAlong(other, otherPlace.unrotate(-normal)));
        return dot(up, normal) > kSteepest && partingSpeed < kRising && dot(lowest - point, normal) > -tolerance;
    }
};

} // namespace topple
