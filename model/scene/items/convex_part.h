#pragma once

#include "model/scene/items/body.h"

namespace topple {

/// All that is within the radius of a point, a segment, or a convex polygon that runs counter-clockwise.
struct ConvexPart {
    Points points;
    float radius = 0;
    float thickness = 0; ///< Of the shape that it is a part of, where that is thinnest.

    struct Separation {
        float distance = 0; ///< Negative inside.
        Vec2 normal;        ///< The way out.
    };
    Separation separationOf(Vec2 point) const;
    Bounds bounds(const Transform& place, float margin) const;
};

/// Liquid is on the first collision layer, and flows through sensors.
inline bool stopsLiquid(const Shape& shape) {
    return !shape.sensor && (shape.mask & 1U) != 0;
}

/// The parts of the body that stop liquid, in the body's frame.
std::vector<ConvexPart> partsStoppingLiquid(const Body& body);

} // namespace topple
