#include "io/formats/matter/matter_parts.h"

#include "model/geometry/convex_pieces.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"

namespace topple::matter {
namespace {

constexpr double kChainPixels = 4;
constexpr float kExactMetres = 1e-5F;
/// What rounding leaves of an offset after the origin was centred.
constexpr double kCentredPixels = 0.02;
constexpr float kCentredAngle = 1e-6F;

} // namespace

std::vector<Shape> convexShapes(const Body& body, const Shape& shape, Units units, Report& report) {
    switch (shape.type) {
    case ShapeType::Circle:
    case ShapeType::Box: return {shape};
    case ShapeType::Capsule:
        report.add(describe(body), "a capsule became a polygon");
        return {Shape::polygon(outlineOf(shape, 24))};
    case ShapeType::Chain:
        report.add(describe(body), "a chain became rectangles: up to 1 m thick behind or below it, else 4 px");
        return chainAsBoxes(shape, body, units.metres(kChainPixels));
    case ShapeType::Polygon: break;
    }
    if (isConvex(shape.points))
        return {asBox(shape.points, kExactMetres).value_or(shape)};
    report.addMinor(describe(body), "a concave polygon was split into convex parts");
    std::vector<Shape> pieces;
    for (Points& piece : convexPieces(shape.points))
        pieces.push_back(Shape::polygon(std::move(piece)));
    return pieces;
}

Parts partsOf(const Body& body, Units units, Report& report) {
    Parts parts;
    Point moment;
    for (const Shape& shape : body.shapes) {
        for (Shape& piece : convexShapes(body, shape, units, report)) {
            const double area = units.area(piece);
            const Vec2 centroid = centroidOf(piece);
            moment = {moment.x + centroid.x * area, moment.y + centroid.y * area};
            parts.area += area;
            piece.sensor = shape.sensor;
            parts.shapes.push_back(std::move(piece));
        }
    }
    if (parts.area > 0)
        parts.center = {float(moment.x / parts.area), float(moment.y / parts.area)};
    if (length(parts.center) < units.metres(kCentredPixels))
        parts.center = {};
    if (parts.shapes.size() == 1 && parts.shapes[0].type == ShapeType::Box &&
        std::abs(parts.shapes[0].angle) > kCentredAngle)
        parts.angle = parts.shapes[0].angle;
    return parts;
}

} // namespace topple::matter
