#pragma once

#include "model/scene/items/shape.h"

namespace topple {

struct RayHit {
    float share = 0; ///< Of the way from the ray's start to its end.
    Vec2 normal;
};

/// Where a ray first enters the shape, all in its body's frame. One that starts inside does not hit it.
std::optional<RayHit> castRay(const Shape& shape, Vec2 from, Vec2 to);

/// The point of the shape that lies farthest in a direction, both in its body's frame.
Vec2 farthestAlong(const Shape& shape, Vec2 unitDirection);

/// Where the lines through two sides cross, as a share of each side. Empty if they are parallel.
std::optional<std::pair<float, float>> sharesAtCrossing(Vec2 a, Vec2 b, Vec2 c, Vec2 d);

} // namespace topple
