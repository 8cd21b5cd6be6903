#include "io/formats/matter/matter_parts.h"

#include "model/scene/convex_pieces.h"
#include "model/scene/geometry.h"
#include "model/scene/mass.h"

#include <QObject>

namespace topple::matter {
namespace {

constexpr double kChainPixels = 4;
constexpr float kExactMetres = 1e-5F;

/// A one-sided chain keeps its surface where it was.
std::vector<Shape> chainAsBoxes(const Shape& chain, float thickness) {
    const Points points = withoutDoubledPoints(chain.points, chain.loop);
    const float shift = chain.side == ChainSide::Both   ? 0
                        : chain.side == ChainSide::Left ? -thickness / 2
                                                        : thickness / 2;
    std::vector<Shape> boxes;
    for (std::size_t i = 0; i + (chain.loop ? 0 : 1) < points.size(); ++i) {
        const Vec2 along = points[(i + 1) % points.size()] - points[i];
        const Vec2 center = points[i] + along / 2 + perpendicular(normalized(along)) * shift;
        boxes.push_back(Shape::box(length(along), thickness, center, std::atan2(along.y, along.x)));
    }
    return boxes;
}

std::vector<Shape> convexShapes(const Body& body, const Shape& shape, Units units, Report& report) {
    switch (shape.type) {
    case ShapeType::Circle:
    case ShapeType::Box: return {shape};
    case ShapeType::Capsule:
        report.add(describe(body), QObject::tr("a capsule became a polygon"));
        return {Shape::polygon(outlineOf(shape, 24))};
    case ShapeType::Chain:
        report.add(describe(body), QObject::tr("a chain became rectangles 4 px thick"));
        return chainAsBoxes(shape, units.metres(kChainPixels));
    case ShapeType::Polygon: break;
    }
    if (isConvex(shape.points))
        return {asBox(shape.points, kExactMetres).value_or(shape)};
    report.add(describe(body), QObject::tr("a concave polygon was split into convex parts"));
    std::vector<Shape> pieces;
    for (Points& piece : convexPieces(shape.points))
        pieces.push_back(Shape::polygon(std::move(piece)));
    return pieces;
}

} // namespace

Parts partsOf(const Body& body, Units units, Report& report) {
    Parts parts;
    Point moment;
    for (const Shape& shape : body.shapes) {
        for (Shape& piece : convexShapes(body, shape, units, report)) {
            const double area = piece.type == ShapeType::Circle ? circleArea(units.pixels(piece.radius))
                                                                : areaOf(piece) * std::pow(units.pixelsPerMetre, 2);
            const Vec2 centroid = centroidOf(piece);
            moment = {moment.x + centroid.x * area, moment.y + centroid.y * area};
            parts.area += area;
            piece.sensor = shape.sensor;
            parts.shapes.push_back(std::move(piece));
        }
    }
    if (parts.area > 0)
        parts.center = {float(moment.x / parts.area), float(moment.y / parts.area)};
    if (length(parts.center) < kExactMetres)
        parts.center = {};
    if (parts.shapes.size() == 1 && parts.shapes[0].type == ShapeType::Box)
        parts.angle = parts.shapes[0].angle;
    return parts;
}

} // namespace topple::matter
