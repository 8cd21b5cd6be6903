#include "model/physics/solver/hull.h"

#include "model/geometry/convex_pieces.h"
#include "model/scene/shape_geometry.h"
#include "model/scene/sub_steps.h"

namespace topple::solver {
namespace {

using Outline = std::vector<Vec>;

Outline precise(const Points& points) {
    Outline outline;
    std::ranges::transform(points, std::back_inserter(outline), Vec::of);
    return outline;
}

Outline boxOutline(const Shape& shape, double width, double height) {
    const Turn turn = Turn::by(shape.angle);
    Outline outline;
    for (const Vec side : {Vec{-1, -1}, Vec{1, -1}, Vec{1, 1}, Vec{-1, 1}})
        outline.push_back(Vec::of(shape.center) + turn * Vec{side.x * width / 2, side.y * height / 2});
    return outline;
}

/// Calls add(outline, radius) for each.
template <class Add>
void forEachConvexPart(const Shape& shape, const Add& add) {
    switch (shape.type) {
    case ShapeType::Circle: add({Vec::of(shape.center)}, shape.radius); break;
    case ShapeType::Box: add(boxOutline(shape, shape.width, shape.height), 0); break;
    case ShapeType::Capsule:
        add(boxOutline(shape, shape.length, 2 * shape.radius), 0);
        for (const double end : {-0.5, 0.5})
            add({Vec::of(shape.center) + Turn::by(shape.angle) * Vec{end * shape.length, 0}}, shape.radius);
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

std::vector<Hull> hullsOf(const Mover& mover, MoverIndex index) {
    std::vector<Hull> hulls;
    for (const Shape& shape : mover.body->shapes) {
        const double minExtent =
            mover.isDynamic() ? std::max<double>(minExtentOf(shape), mover.minExtent / 4) : kEndless;
        forEachConvexPart(shape, [&](const Outline& outline, double radius) {
            Hull hull{.radius = radius,
                      .minExtent = minExtent,
                      .oneSided = shape.type == ShapeType::Chain && shape.side != ChainSide::Both,
                      .shape = &shape,
                      .mover = index,
                      .body = mover.body->id,
                      .number = std::uint32_t(hulls.size())};
            for (std::size_t i = 0; i < outline.size(); ++i) {
                const Vec side = outline[(i + 1) % outline.size()] - outline[i];
                hull.corners.push_back({outline[i] - mover.localCenter, -side.unit().left()});
                hull.lever = std::max(hull.lever, hull.corners.back().point.length());
            }
            hull.placed = hull.corners;
            hulls.push_back(std::move(hull));
        });
    }
    return hulls;
}

} // namespace topple::solver
