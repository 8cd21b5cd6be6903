#include "model/scene/items/convex_part.h"

#include "model/geometry/convex_pieces.h"
#include "model/geometry/outline.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {

ConvexPart::Separation ConvexPart::separationOf(Vec2 point) const {
    Vec2 away = point - points.front();
    bool isInside = points.size() > 2;
    Vec2 nearestSide{-1, 0};
    float least = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < (points.size() > 2 ? points.size() : points.size() - 1); ++i) {
        const Vec2 side = points[i + 1 == points.size() ? 0 : i + 1] - points[i];
        const Vec2 offset = point - points[i];
        const Vec2 rest = offset - side * std::clamp(dot(offset, side) / dot(side, side), 0.0F, 1.0F);
        isInside = isInside && cross(side, offset) >= 0;
        if (const float square = dot(rest, rest); square < least) {
            least = square;
            away = rest;
            nearestSide = side;
        }
    }
    const float distance = length(away);
    if (isInside || distance == 0)
        return {-distance - radius, -perpendicular(normalized(nearestSide))};
    return {distance - radius, away / distance};
}

Bounds ConvexPart::bounds(const Transform& place, float margin) const {
    Bounds all;
    for (const Vec2 point : points)
        all.add(place.toWorld(point), radius + margin);
    return all;
}

std::vector<ConvexPart> partsStoppingLiquid(const Body& body) {
    std::vector<ConvexPart> parts;
    for (const Shape& shape : body.shapes) {
        if (!body.enabled || !stopsLiquid(shape))
            continue;
        const std::size_t first = parts.size();
        switch (shape.type) {
        case ShapeType::Circle: parts.push_back({{shape.center}, shape.radius}); break;
        case ShapeType::Box: parts.push_back({outlineOf(shape)}); break;
        case ShapeType::Capsule: {
            const auto [from, to] = capsuleEnds(shape);
            parts.push_back({from == to ? Points{from} : Points{from, to}, shape.radius});
            break;
        }
        case ShapeType::Polygon:
            for (Points& piece : convexPieces(shape.points))
                parts.push_back({std::move(piece)});
            break;
        case ShapeType::Chain: {
            const Points line = withoutDoubledPoints(shape.points, shape.loop);
            for (std::size_t i = shape.loop ? 0 : 1; i < line.size(); ++i)
                parts.push_back({{line[(i == 0 ? line.size() : i) - 1], line[i]}});
            break;
        }
        }
        const float thickness = 2 * minExtentOf(shape);
        for (ConvexPart& part : std::span(parts).subspan(first))
            part.thickness = thickness;
    }
    return parts;
}

} // namespace topple
