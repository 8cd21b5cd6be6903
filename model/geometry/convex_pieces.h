#pragma once

#include "model/geometry/vec2.h"

#include <span>

namespace topple {

/// Splits a polygon's outline, of either winding, into convex counter-clockwise pieces of at most maxCorners corners.
/// Empty if the outline encloses nothing or cannot be split.
std::vector<Points> convexPieces(std::span<const Vec2> outline, std::size_t maxCorners = 8);

} // namespace topple
