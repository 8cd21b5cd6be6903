// Splits shapes into convex hulls: a capsule into a box and two circles, a polygon into convex pieces, and a chain into
// segments. So the narrow phase knows only circles and convex polygons.

#include "model/physics/solver/hull.h"

#include "model/core/assertion.h"
#include "model/geometry/convex_pieces.h"
#include "model/scene/items/shape_geometry.h"
#include "model/scene/state/sub_steps.h"

namespace topple::solver {
namespace {

using Outline = std::vector<Vec>;

Outline precise(const Points& points) {
    Outline outline;
    std::ranges::transform(points, std::back_inserter(outline), Vec::of);
    return outline;
}

Outline boxOutline(const Shape& shape, double width, double height) {
    const Rotation rotation = Rotation::of(shape.angle);
    Outline outline;
    for (const Vec side : {Vec{-1, -1}, Vec{1, -1}, Vec{1, 1}, Vec{-1, 1}})
        outline.push_back(Vec::of(shape.center) + rotation * Vec{side.x * width / 2, side.y * height / 2});
    return outline;
}

/// Calls add(outline, radius) for each convex part of the shape.
template <class Add>
void forEachConvexPart(const Shape& shape, const Add& add) {
    switch (shape.type) {
    case ShapeType::Circle: add({Vec::of(shape.center)}, shape.radius); break;
    case ShapeType::Box: add(boxOutline(shape, shape.width, shape.height), 0); break;
    case ShapeType::Capsule:
        add(boxOutline(shape, shape.length, 2 * shape.radius), 0);
        for (const double end : {-0.5, 0.5})
            add({Vec::of(shape.center) + Rotation::of(shape.angle) * Vec{end * shape.length, 0}}, shape.radius);
        break;
    case ShapeType::Polygon:
        for (const Points& piece : convexPieces(shape.points, kMaxHullCorners))
            add(precise(piece), 0);
        break;
    case ShapeType::Chain: {
        Outline line = precise(withoutDoubledPoints(shape.points, shape.loop));
        if (shape.side == ChainSide::Left)
            std::ranges::reverse(line);
        for (std::size_t i = 0; i + (shape.loop ? 0 : 1) < line.size(); ++i)
            add({line[i], line[(i + 1) % line.size()]}, 0);
        break;
    }
    }
}

} // namespace

std::vector<Hull> hullsOf(const SolverBody& body, BodyIndex index) {
    std::vector<Hull> hulls;
    for (const Shape& shape : body.design->shapes) {
        const double minExtent = body.isDynamic()
                                     ? std::max<double>(minExtentOf(shape), body.minExtent * tuning::kMinHullExtent)
                                     : kInfinity;
        forEachConvexPart(shape, [&](const Outline& outline, double radius) {
            TOPPLE_ASSERT(!outline.empty() && outline.size() <= kMaxHullCorners);
            Hull hull{.radius = radius,
                      .minExtent = minExtent,
                      .oneSided = shape.type == ShapeType::Chain && shape.side != ChainSide::Both,
                      .shape = &shape,
                      .body = index,
                      .bodyId = body.design->id,
                      .number = std::uint32_t(hulls.size())};
            for (std::size_t i = 0; i < outline.size(); ++i) {
                const Vec side = outline[(i + 1) % outline.size()] - outline[i];
                hull.corners.push_back({outline[i] - body.localCenter, -side.unit().perp()});
                hull.rotationRadius = std::max(hull.rotationRadius, hull.corners.back().point.length());
            }
            hull.worldCorners = hull.corners;
            hulls.push_back(std::move(hull));
        });
    }
    return hulls;
}

} // namespace topple::solver
