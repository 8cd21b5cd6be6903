#include "model/edit/shapes/smoothing.h"

#include "model/geometry/curves.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {
namespace {

/// Returns the sum of the line's bends, in radians. A wobble adds to it, and rounding a corner does not.
float totalBendOf(const Points& line, bool closed) {
    float total = 0;
    for (std::size_t i = 0; i + (closed ? 0 : 2) < line.size(); ++i) {
        const Vec2 in = line[(i + 1) % line.size()] - line[i];
        const Vec2 out = line[(i + 2) % line.size()] - line[(i + 1) % line.size()];
        total += std::abs(polarAngle({dot(in, out), cross(in, out)}));
    }
    return total;
}

/// Adds knots to the long sides of an open line where they meet short ones. The curve would else swing far out there.
Points withLongSidesHeld(const Points& line) {
    Points knots{line.front()};
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
        const Vec2 side = line[i + 1] - line[i];
        const float before = i > 0 ? distance(line[i - 1], line[i]) : length(side);
        const float after = i + 2 < line.size() ? distance(line[i + 1], line[i + 2]) : length(side);
        if (4 * before < length(side))
            knots.push_back(line[i] + normalized(side) * before);
        if (4 * after < length(side))
            knots.push_back(line[i + 1] - normalized(side) * after);
        knots.push_back(line[i + 1]);
    }
    return knots;
}

/// One pass of Taubin's smoothing, which takes out wobbles and hardly shrinks the shape. The ends of a line stay.
Points relaxed(Points knots, bool closed) {
    for (const float share : {0.5F, -0.53F}) {
        const Points was = knots;
        for (std::size_t i = closed ? 0 : 1; i + (closed ? 0 : 1) < was.size(); ++i) {
            const Vec2 before = was[(i + was.size() - 1) % was.size()];
            const Vec2 after = was[(i + 1) % was.size()];
            const float along = distance(before, was[i]) / (distance(before, was[i]) + distance(was[i], after));
            knots[i] += (before + (after - before) * along - was[i]) * share;
        }
    }
    return knots;
}

/// Returns false if the shape cannot get smoother.
bool smooth(Shape& shape) {
    const bool closed = isClosed(shape);
    const Points knots = withoutDoubledPoints(shape.curve.empty() ? shape.points : shape.curve, closed);
    if (knots.size() < 3)
        return false;
    if (knots != shape.curve) {
        setCurve(shape, closed ? knots : withLongSidesHeld(knots));
        return true;
    }
    Points calmer = relaxed(knots, closed);
    if (!(totalBendOf(curveThrough(calmer, closed), closed) < 0.995F * totalBendOf(shape.points, closed)))
        return false;
    setCurve(shape, std::move(calmer));
    return true;
}

} // namespace

void smoothShapes(Draft& draft, const Selected& items) {
    ItemRefs shapes = items.refs(ItemKind::Shape, draft.scene);
    std::erase_if(shapes, [&](ItemRef ref) {
        const Shape& shape = *draft.scene.find<Shape>(ref);
        return shape.type == ShapeType::Circle || shape.type == ShapeType::Capsule ||
               (shape.type == ShapeType::Polygon && loopsOf(shape.points).size() > 1);
    });
    if (shapes.empty())
        return draft.refuse("only a box, a chain or a polygon without holes can be smoothed");
    bool any = false;
    for (const ItemRef ref : shapes) {
        draft.change<Shape>(ref, [&](Shape& shape) {
            if (shape.type == ShapeType::Box)
                makePolygon(shape, outlineOf(shape));
            any |= smooth(shape);
        });
    }
    if (!any)
        draft.refuse("this is as smooth as it gets");
}

void straightenShapes(Draft& draft, const Selected& items) {
    ItemRefs shapes = items.refs(ItemKind::Shape, draft.scene);
    std::erase_if(shapes, [&](ItemRef ref) { return draft.scene.find<Shape>(ref)->curve.empty(); });
    if (shapes.empty())
        return draft.refuse("only a smooth curve can be straightened");
    for (const ItemRef ref : shapes) {
        draft.change<Shape>(ref, [](Shape& shape) {
            shape.points = withoutDoubledPoints(std::exchange(shape.curve, {}), isClosed(shape));
        });
    }
}

} // namespace topple
