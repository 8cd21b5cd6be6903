#pragma once

#include "model/physics/common/tuning.h"
#include "model/scene/items/rays.h"

namespace topple {

/// A contact between a one-way shape and another, in the world's frame.
struct OneWayContact {
    Vec2 up;     ///< The +y of the one-way shape's body.
    Vec2 normal; ///< It points out of the one-way shape.
    Vec2 point;  ///< It lies on the surface of the one-way shape.
    float partingSpeed = 0;
    const Shape& other;
    Transform otherPlace;

    /// Whether the other shape lands, and is not passing through. It may have sunk in by the tolerance, in metres.
    bool isLanding(float tolerance) const {
        const Vec2 lowest = otherPlace.toWorld(farthestAlong(other, otherPlace.unrotate(-normal)));
        return dot(up, normal) > tuning::kOneWayMinCosine && partingSpeed < tuning::kOneWayMaxRise &&
               dot(lowest - point, normal) > -tolerance;
    }
};

} // namespace topple
