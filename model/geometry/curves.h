#pragma once

#include "model/geometry/vec2.h"

#include <span>

namespace topple {

/// Adds a cubic Bézier curve that begins at the last point, in sides that turn by at most 4° or are about 1 cm long.
void addCubic(Points& line, Vec2 first, Vec2 second, Vec2 end);

/// A smooth line through the points, in such sides. A point that stands twice in a row is a corner.
Points curveThrough(std::span<const Vec2> points, bool closed);

/// Few points whose curve stays within the tolerance of a line drawn by hand, with its corners.
Points curveFittedTo(std::span<const Vec2> stroke, float tolerance, bool closed);

/// Whether the curve through the points is more than straight sides between corners.
bool curveBends(std::span<const Vec2> points, bool closed);

} // namespace topple
