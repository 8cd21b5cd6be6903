#include "model/scene/items/rays.h"

#include "model/scene/items/shape_geometry.h"

namespace topple {
namespace {

std::optional<RayHit> castAtCircle(Vec2 center, float radius, Vec2 from, Vec2 to) {
    const Vec2 way = to - from;
    const float nearest = dot(center - from, way) / dot(way, way);
    const float miss = distance(from + way * nearest, center);
    if (!(miss <= radius))
        return std::nullopt;
    const float share = nearest - std::sqrt(radius * radius - miss * miss) / length(way);
    if (share < 0 || share > 1)
        return std::nullopt;
    return RayHit{share, normalized(from + way * share - center)};
}

std::optional<RayHit> castAtSide(Vec2 a, Vec2 b, Vec2 from, Vec2 to) {
    const auto shares = sharesAtCrossing(from, to, a, b);
    if (!shares)
        return std::nullopt;
    const auto [share, along] = *shares;
    if (!(share >= 0 && share <= 1 && along >= 0 && along <= 1))
        return std::nullopt;
    return RayHit{share, normalized(perpendicular(b - a)) * (cross(to - from, b - a) > 0 ? 1.0F : -1.0F)};
}

} // namespace

std::optional<std::pair<float, float>> sharesAtCrossing(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const float slant = cross(b - a, d - c);
    if (slant == 0)
        return std::nullopt;
    return std::pair(cross(c - a, d - c) / slant, cross(c - a, b - a) / slant);
}

std::optional<RayHit> castRay(const Shape& shape, Vec2 from, Vec2 to) {
    const bool isChain = shape.type == ShapeType::Chain;
    if (from == to || (!isChain && distanceToShape(shape, from) == 0))
        return std::nullopt;
    if (shape.type == ShapeType::Circle)
        return castAtCircle(shape.center, shape.radius, from, to);
    std::optional<RayHit> first;
    const auto note = [&](const std::optional<RayHit>& hit) {
        if (hit && (!first || hit->share < first->share))
            first = hit;
    };
    if (shape.type == ShapeType::Capsule) {
        for (const Vec2 end : {capsuleEnds(shape).first, capsuleEnds(shape).second})
            note(castAtCircle(end, shape.radius, from, to));
    }
    const Points outline = outlineOf(shape.type == ShapeType::Capsule
                                         ? Shape::box(shape.length, 2 * shape.radius, shape.center, shape.angle)
                                         : shape);
    for (std::size_t i = 0; i + (isChain && !shape.loop ? 1 : 0) < outline.size(); ++i)
        note(castAtSide(outline[i], outline[(i + 1) % outline.size()], from, to));
    return first;
}

Vec2 farthestAlong(const Shape& shape, Vec2 unitDirection) {
    const auto reach = [&](Vec2 point) { return dot(point, unitDirection); };
    switch (shape.type) {
    case ShapeType::Circle: return shape.center + unitDirection * shape.radius;
    case ShapeType::Capsule: {
        const auto [from, to] = capsuleEnds(shape);
        return (reach(from) > reach(to) ? from : to) + unitDirection * shape.radius;
    }
    case ShapeType::Box: {
        const Transform place(shape.center, shape.angle);
        const Vec2 way = place.unrotate(unitDirection);
        return place.toWorld({std::copysign(shape.width / 2, way.x), std::copysign(shape.height / 2, way.y)});
    }
    case ShapeType::Polygon:
    case ShapeType::Chain: break;
    }
    return std::ranges::max(shape.points, {}, reach);
}

} // namespace topple
