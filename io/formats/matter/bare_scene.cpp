#include "io/formats/matter/matter_format.h"
#include "io/formats/matter/matter_parts.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"

namespace topple::matter {
namespace {

bool isBare(const Shape& shape) {
    return shape.type == ShapeType::Box || shape.type == ShapeType::Circle;
}

Shape withGeometry(Shape shape, const Shape& geometry) {
    std::tie(shape.type, shape.radius, shape.width, shape.height, shape.center, shape.angle) =
        std::tie(geometry.type, geometry.radius, geometry.width, geometry.height, geometry.center, geometry.angle);
    shape.points.clear();
    return shape;
}

/// The box must not be turned within its body, or the stream's rows would not fit it.
std::optional<Shape> boxAroundCapsule(const Body& body) {
    const Shape& shape = body.shapes.front();
    if (body.shapes.size() > 1 || shape.type != ShapeType::Capsule || std::abs(std::sin(2 * shape.angle)) > 1e-3F)
        return std::nullopt;
    const Vec2 size = boundsOf(shape, {}).size();
    return withGeometry(shape, Shape::box(size.x, size.y, shape.center));
}

std::vector<Shape> barePiecesOf(const Body& body, const Shape& shape, Units units, Report& report) {
    if (shape.type == ShapeType::Capsule) {
        const auto [from, to] = capsuleEnds(shape);
        return {Shape::box(shape.length, 2 * shape.radius, shape.center, shape.angle),
                Shape::circle(shape.radius, from), Shape::circle(shape.radius, to)};
    }
    if (shape.type == ShapeType::Polygon && !isConvex(shape.points))
        return {shape};
    return convexShapes(body, shape, units, report);
}

void addPieces(Scene& bare, const Body& body, bool isHidden, Units units, Report& report) {
    int count = 0;
    for (const Shape& shape : body.shapes) {
        for (Shape piece : barePiecesOf(body, shape, units, report)) {
            if (!isBare(piece)) {
                report.add(describe(body), "a polygon was left out, as the bare array has only rectangles and circles");
                continue;
            }
            const Pose pose =
                body.start.pose() * Pose{std::exchange(piece.center, {}), std::exchange(piece.angle, 0.0F)};
            const BodyId id =
                bare.bodies.add({.name = body.name.empty() ? std::string() : fmt::format("{} ({})", body.name, ++count),
                                 .type = BodyType::Static,
                                 .start = {pose.position, pose.angle},
                                 .enabled = body.enabled,
                                 .color = body.color,
                                 .shapes = {withGeometry(shape, piece)},
                                 .extras = body.extras});
            bare.metadata.set(id, {.hidden = isHidden});
        }
    }
}

} // namespace

Scene bareSceneOf(const Scene& scene, Units units, Report& report) {
    Scene bare = scene;
    bare.joints = {};
    for (const Joint& joint : scene.joints)
        report.add(describe(joint), "left out, as the bare array has no constraints");
    for (Body body : scene.bodies) {
        Report unused;
        const std::vector<Shape> parts = partsOf(body, units, unused).shapes;
        if (parts.empty() || (parts.size() == 1 && isBare(parts.front())))
            continue;
        if (const auto box = body.moves() ? boxAroundCapsule(body) : std::nullopt) {
            report.add(describe(body), "a moving capsule became a rectangle");
            if (body.type == BodyType::Dynamic)
                body.mass = massOf(body).mass;
            body.shapes = {*box};
            bare.bodies.put(std::move(body));
            continue;
        }
        bare.bodies.remove(body.id);
        if (body.type == BodyType::Dynamic) {
            report.add(describe(body), "left out, as a moving body of the bare array is one rectangle or circle");
            continue;
        }
        const std::size_t before = bare.bodies.size();
        addPieces(bare, body, scene.metadata.of(body.id).hidden, units, report);
        if (bare.bodies.size() > before && body.moves())
            report.add(describe(body), "a kinematic body became several static ones, which the stream does not move");
        else if (bare.bodies.size() > before)
            report.addMinor(describe(body), "became several bodies with new ids");
    }
    return bare;
}

} // namespace topple::matter
