#pragma once

#include "model/geometry/vec2.h"

#include <span>

namespace topple {

inline constexpr std::size_t kMaxPolygonPoints = 10'000;
/// Neighbouring points nearer than this are one point to the engine, which aborts at 5 mm.
inline constexpr float kMergeDistance = 0.006F;

/// Positive for a counter-clockwise outline.
double signedArea(std::span<const Vec2> outline);
/// The signed area of a triangle.
inline double areaOfTriangle(Vec2 a, Vec2 b, Vec2 c) {
    const double x = a.x;
    const double y = a.y;
    return ((b.x - x) * (c.y - y) - (b.y - y) * (c.x - x)) / 2;
}
bool outlineContains(std::span<const Vec2> outline, Vec2 point);
Vec2 nearestOnSegment(Vec2 point, Vec2 from, Vec2 to);
float distanceToSegment(Vec2 point, Vec2 from, Vec2 to);
/// Touching is not crossing.
bool segmentsCross(Vec2 a, Vec2 b, Vec2 c, Vec2 d);
bool isConvex(std::span<const Vec2> outline);
/// Whether two sides cross. Sides that only touch do not.
bool crossesItself(std::span<const Vec2> outline);

/// Drops the points that a line or a closed outline can do without, moving it by at most the tolerance.
Points simplified(std::span<const Vec2> points, float tolerance, bool closed);
/// Drops each point that lies within kMergeDistance of the one before.
Points withoutDoubledPoints(std::span<const Vec2> points, bool closed);
/// A polygon's outline as it is simulated: counter-clockwise, with no doubled or spare points. Empty if nothing is
/// left.
Points cleanOutline(std::span<const Vec2> outline);

/// The loops of an outline that passes some points twice. A polygon with holes is such an outline: it goes to each hole
/// and back along one line.
std::vector<Points> loopsOf(std::span<const Vec2> outline);

} // namespace topple
