#include "io/formats/base/format.h"
#include "io/formats/base/unread_kinds.h"
#include "io/formats/foreign/repair.h"
#include "io/formats/matter/matter_body_reader.h"
#include "model/core/text.h"
#include "model/geometry/regions.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {
namespace {

/// A fixture's convex pieces become one outline again.
std::vector<Shape> shapesOfFixture(const matter::Node& fixture, matter::Units units, Cutter& cutter) {
    constexpr float kHairline = 1e-4F;
    fixture.json().expectObject();
    std::vector<Shape> shapes;
    if (const matter::Node circle = fixture["circle"]; circle.hasValue())
        shapes.push_back(Shape::circle(units.metres(circle["radius"].number()), units.metres(circle.point())));
    Region pieces;
    for (const matter::Node& list : fixture["vertices"].items()) {
        Points corners;
        for (const matter::Node& vertex : list.items())
            corners.push_back(units.metres(vertex.point()));
        if (signedArea(corners) < 0)
            std::ranges::reverse(corners);
        pieces.push_back(std::move(corners));
    }
    for (const Points& outline : cutter.outlines(cutter.healed(cutter.filled(pieces), kHairline)))
        shapes.push_back(matter::asBox(outline, kHairline).value_or(Shape::polygon(outline)));
    for (Shape& shape : shapes) {
        shape.name = fixture["label"].json().toString({});
        shape.sensor = fixture["isSensor"].flag();
    }
    return shapes;
}

std::vector<matter::WeighedShape> centredShapesOf(const matter::Node& body, matter::Units units, Cutter& cutter) {
    std::vector<matter::WeighedShape> shapes;
    Body whole;
    try {
        for (const matter::Node& fixture : body["fixtures"].items()) {
            const double density = matter::densityOf(fixture, body);
            for (const Shape& shape : shapesOfFixture(fixture, units, cutter)) {
                shapes.push_back({shape, density});
                whole.shapes.emplace_back(shape).density =
                    float(std::clamp(density / matter::kDefaultDensity, 1e-6, 1e7));
            }
        }
    } catch (const TooIntricate&) {
        body.json().fail(TooIntricate::cause());
    }
    const Vec2 center = massOf(whole).center;
    for (auto& [shape, density] : shapes) {
        for (Vec2& point : shape.points)
            point -= center;
        shape.center -= shape.points.empty() ? center : Vec2{};
    }
    return shapes;
}

bool isPhysicsEditorBody(const Json& value) {
    return value["type"].text() == "fromPhysicsEditor";
}

bool isPhysicsEditorExport(const Contents& contents) {
    const Json root = contents.root();
    return root.isObject() &&
           (root["generator_info"].exists() || std::ranges::any_of(root.elements(), isPhysicsEditorBody));
}

SceneFile readPhysicsEditorExport(const Contents& contents, const FormatOptions& options, Report& report) {
    constexpr double kGapPixels = 20;
    const Json root = contents.root();
    checkCounts(root.size(), 0);
    const matter::Units units{options.pixelsPerMetre};
    matter::ReferenceTable table(root);
    Cutter cutter;
    Scene scene;
    float left = 0;
    for (const Json entry : root) {
        const std::string name = firstCharacters(entry.key(), 200);
        if (name == "generator_info")
            continue;
        if (!entry["fixtures"].isArray())
            entry.fail(fmt::format("has no \"fixtures\". {}", kAdviceOnPhysicsEditor));
        const matter::Node node(entry, table);
        std::optional<Body> body =
            matter::readBodyWith(centredShapesOf(node, units, cutter), node, units, name, report);
        BadNumbers bad = std::exchange(table.badNumbers, {});
        if (!body)
            continue;
        bad.markOn(body->extras, name, report);
        if (!body->name.empty() && body->name != name)
            body->extras.custom.push_back({"label", body->name});
        body->name = name;
        body->id = BodyId(scene.bodies.size() + 1);
        const Bounds bounds = boundsOf(*body, {});
        body->start.position = Vec2{left, 0} - bounds.low;
        left += bounds.size().x + units.metres(kGapPixels);
        addRepaired(scene, std::move(*body), name, report);
    }
    return {scene};
}

} // namespace

/// PhysicsEditor's export for Phaser and Matter.js: a library of bodies without places, which are laid out in a row.
const Format& physicsEditorFormat() {
    static const Format format{"physics-editor",      "PhysicsEditor",        true, false,
                               isPhysicsEditorExport, readPhysicsEditorExport};
    return format;
}

} // namespace topple
