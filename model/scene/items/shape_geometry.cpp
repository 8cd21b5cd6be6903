#include "model/scene/items/shape_geometry.h"

#include "model/geometry/curves.h"

namespace topple {
namespace {

void addArc(Points& points, Vec2 center, float radius, float from, float sweep, int segments) {
    for (int i = 0; i <= segments; ++i)
        points.push_back(center + rotated({radius, 0}, from + sweep * float(i) / float(segments)));
}

/// Calls visit(point, radius) for discs whose hull is the shape's hull.
template <class Visit>
void forEachExtreme(const Shape& shape, const Visit& visit) {
    if (shape.type == ShapeType::Circle) {
        visit(shape.center, shape.radius);
    } else if (shape.type == ShapeType::Capsule) {
        const auto [from, to] = capsuleEnds(shape);
        visit(from, shape.radius);
        visit(to, shape.radius);
    } else {
        for (const Vec2 point : outlineOf(shape))
            visit(point, 0.0F);
    }
}

} // namespace

Points outlineOf(const Shape& shape, int segments) {
    Points points;
    switch (shape.type) {
    case ShapeType::Circle:
        addArc(points, shape.center, shape.radius, 0, 2 * kPi, segments);
        points.pop_back();
        return points;
    case ShapeType::Box: {
        const Transform place(shape.center, shape.angle);
        const float x = shape.width / 2;
        const float y = shape.height / 2;
        return {place.toWorld({-x, -y}), place.toWorld({x, -y}), place.toWorld({x, y}), place.toWorld({-x, y})};
    }
    case ShapeType::Capsule: {
        const auto [from, to] = capsuleEnds(shape);
        addArc(points, to, shape.radius, shape.angle - kPi / 2, kPi, segments / 2);
        addArc(points, from, shape.radius, shape.angle + kPi / 2, kPi, segments / 2);
        return points;
    }
    case ShapeType::Polygon:
    case ShapeType::Chain: break;
    }
    return shape.points;
}

void makePolygon(Shape& shape, Points outline) {
    const Shape plain = Shape::polygon(std::move(outline));
    for (const Property<Shape>& property : propertiesOf<Shape>()) {
        if (property.types != ~0U)
            property.set(shape, property.get(plain));
    }
    shape.type = plain.type;
}

std::vector<Points> regionOf(const Shape& shape) {
    constexpr int kRoundSides = 72;
    if (shape.type == ShapeType::Chain)
        return {};
    Points outline = outlineOf(shape, kRoundSides);
    if (signedArea(outline) < 0)
        std::ranges::reverse(outline);
    return loopsOf(outline);
}

void setCurve(Shape& shape, Points curve) {
    shape.points = curveThrough(curve, isClosed(shape));
    shape.curve = curveBends(curve, isClosed(shape)) ? std::move(curve) : Points();
}

Points groundOf(const Shape& shape) {
    if (shape.type != ShapeType::Chain || shape.fillDepth == 0 || shape.points.empty())
        return {};
    Points ground = shape.points;
    if (!shape.loop) {
        const float bottom = std::ranges::min(ground, {}, &Vec2::y).y - shape.fillDepth;
        ground.insert(ground.end(), {{shape.points.back().x, bottom}, {shape.points.front().x, bottom}});
    }
    return ground;
}

std::pair<Vec2, Vec2> capsuleEnds(const Shape& shape) {
    const Vec2 half = rotated({shape.length / 2, 0}, shape.angle);
    return {shape.center - half, shape.center + half};
}

float distanceToShape(const Shape& shape, Vec2 point) {
    if (shape.type == ShapeType::Circle)
        return std::max(0.0F, distance(point, shape.center) - shape.radius);
    if (shape.type == ShapeType::Capsule) {
        const auto [from, to] = capsuleEnds(shape);
        return std::max(0.0F, distanceToSegment(point, from, to) - shape.radius);
    }
    const Points outline = outlineOf(shape);
    const bool solid = shape.type != ShapeType::Chain;
    if (solid && outlineContains(outline, point))
        return 0;
    float nearest = std::numeric_limits<float>::max();
    for (std::size_t i = solid || shape.loop ? 0 : 1; i < outline.size(); ++i)
        nearest = std::min(nearest, distanceToSegment(point, outline[(i == 0 ? outline.size() : i) - 1], outline[i]));
    return nearest;
}

Bounds boundsOf(const Shape& shape, const Transform& transform) {
    Bounds bounds;
    forEachExtreme(shape, [&](Vec2 point, float radius) { bounds.add(transform.toWorld(point), radius); });
    return bounds;
}

Bounds boundsOf(const Body& body, const Transform& transform) {
    Bounds bounds;
    for (const Shape& shape : body.shapes)
        bounds.add(boundsOf(shape, transform));
    if (bounds.isEmpty())
        bounds.add(transform.origin);
    return bounds;
}

Bounds startBoundsOf(const Table<Body>& bodies) {
    Bounds bounds;
    for (const Body& body : bodies)
        bounds.add(boundsOf(body, body.start.transform()));
    return bounds;
}

float reachOf(const Body& body) {
    float reach = 0;
    for (const Shape& shape : body.shapes)
        forEachExtreme(shape, [&](Vec2 point, float radius) { reach = std::max(reach, length(point) + radius); });
    return reach;
}

} // namespace topple
