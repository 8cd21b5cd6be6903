#pragma once

#include "model/scene/body.h"
#include "model/scene/table.h"

#include <span>

namespace topple {

/// Neighbouring points nearer than this are one point to the engine, which aborts at 5 mm.
inline constexpr float kMergeDistance = 0.006F;

/// Positive for a counter-clockwise outline.
double signedArea(std::span<const Vec2> outline);
/// The same for three points.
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

/// The shape's edge in its body's frame. Round parts get this many segments to a full turn.
Points outlineOf(const Shape& shape, int segments = 32);
/// Gives any shape that outline in place of its geometry.
void makePolygon(Shape& shape, Points outline);
/// The loops of an outline that passes some points twice. A polygon with holes is such an outline: it goes to each hole
/// and back along one line.
std::vector<Points> loopsOf(std::span<const Vec2> outline);
/// The ground that is drawn below a chain; empty if it has none.
Points groundOf(const Shape& shape);
/// The centres of a capsule's caps, in its body's frame.
std::pair<Vec2, Vec2> capsuleEnds(const Shape& shape);
/// From a point in the body's frame; 0 inside a solid shape.
float distanceToShape(const Shape& shape, Vec2 point);

Bounds boundsOf(const Shape& shape, const Transform& transform);
Bounds boundsOf(const Body& body, const Transform& transform);
/// Around all of them in their start poses.
Bounds startBoundsOf(const Table<Body>& bodies);
/// How far the body's farthest point is from its origin.
float reachOf(const Body& body);

} // namespace topple
