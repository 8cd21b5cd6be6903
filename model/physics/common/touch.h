#pragma once

#include "model/core/ids.h"
#include "model/scene/items/shape.h"

namespace topple {

/// Two shapes that touch, or that overlap if one is a sensor. The pointers last until the next edit.
struct Touch {
    BodyId a{};
    BodyId b{};
    const Shape* shapeA = nullptr;
    const Shape* shapeB = nullptr;
    Vec2 normal; ///< It points from a to b, and is zero for a sensor.
    Vec2 point;  ///< In the world's frame.

    bool isSensor() const { return shapeA->sensor || shapeB->sensor; }
};

} // namespace topple
