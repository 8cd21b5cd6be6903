#pragma once

#include "model/core/table.h"
#include "model/geometry/outline.h"
#include "model/scene/items/body.h"

namespace topple {

/// The shape's edge in its body's frame. Round parts get this many segments to a full turn.
Points outlineOf(const Shape& shape, int segments = 32);
/// Gives any shape that outline in place of its geometry.
void makePolygon(Shape& shape, Points outline);
/// The loops that enclose a solid shape, in its body's frame. A chain has none.
std::vector<Points> regionOf(const Shape& shape);
inline bool isClosed(const Shape& shape) {
    return shape.type != ShapeType::Chain || shape.loop;
}
/// Gives a polygon or a chain the curve, and the points that follow from it. A curve of only corners is not kept.
void setCurve(Shape& shape, Points curve);
/// The ground that is drawn below a chain; empty if it has none.
Points groundOf(const Shape& shape);
/// The centres of a capsule's caps, in its body's frame.
std::pair<Vec2, Vec2> capsuleEnds(const Shape& shape);
/// The point is in the body's frame. The distance is 0 inside a solid shape.
float distanceToShape(const Shape& shape, Vec2 point);

Bounds boundsOf(const Shape& shape, const Transform& transform);
Bounds boundsOf(const Body& body, const Transform& transform);
/// The bounds of all the bodies in their start poses.
Bounds startBoundsOf(const Table<Body>& bodies);
/// How far the body's farthest point is from its origin.
float reachOf(const Body& body);

} // namespace topple
