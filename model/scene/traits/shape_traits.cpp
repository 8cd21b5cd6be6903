#include "model/scene/items/shape.h"

#include "model/scene/items/property_rows.h"
#include "model/scene/state/world_state.h"

#include <array>

namespace topple {

std::vector<Property<Shape>> Traits<Shape>::properties() {
    using namespace rows;
    using enum ShapeType;
    static constexpr std::array<std::string_view, 5> kShapeTypes{"circle", "box", "capsule", "polygon", "chain"};
    static constexpr std::array<std::string_view, 3> kChainSides{"both", "left", "right"};
    static constexpr std::array<std::string_view, 4> kForms{"disc", "hoop", "sphere", "shell"};
    constexpr Section kSize{"Size", 0};
    constexpr Section kMaterial{"Material", 4};
    constexpr Section kCollision{"Collision", 5, true};
    constexpr Section kShape{"Shape", 6, true};
    const auto size = [](Row<Shape> row) { return row.range(kMinSize, kMaxSize, Unit::Metre).needed().rebuilds(); };
    return {
        row<&Shape::type>("type", "Type", kShape)
            .untypable()
            .searchable()
            .first()
            .inColumn(2)
            .oneOf(kShapeTypes)
            .needed()
            .rebuilds(),
        nameRow<Shape>(kShape),
        size(row<&Shape::radius>("radius", "Radius", kSize)).inColumn(2).only(Circle, Capsule),
        size(row<&Shape::length>("length", "Length", kSize)).only(Capsule).tip("Between the centres of the round ends"),
        size(row<&Shape::width>("width", "Width", kSize)).inColumn(2).only(Box),
        size(row<&Shape::height>("height", "Height", kSize)).inColumn(2).only(Box),
        row<&Shape::form>("form", "Form", kSize)
            .since(3)
            .oneOf(kForms)
            .only(Circle)
            .tip("Its inertia is m r² times 1/2 for a disc, 1 for a hoop, 2/5 for a sphere and 2/3 for a hollow shell"),
        row<&Shape::center>("center", "Centre", kShape)
            .within(kMaxSize, Unit::Metre)
            .only(Circle, Box, Capsule)
            .rebuilds(),
        row<&Shape::angle>("angle", "Angle", kShape)
            .tip("Within its body")
            .within(kFar, Unit::Radian)
            .only(Box, Capsule)
            .rebuilds(),
        row<&Shape::points>("points", "Points", kShape)
            .first()
            .within(kMaxSize, Unit::Metre)
            .only(Polygon, Chain)
            .needed()
            .rebuilds(),
        row<&Shape::curve>("curve", "Curve points", {})
            .since(2)
            .within(kMaxSize, Unit::Metre)
            .counts(2, 10'000)
            .only(Polygon, Chain)
            .cosmetic(),
        row<&Shape::loop>("loop", "Closed", kShape).tip("Joins the last point to the first").only(Chain).rebuilds(),
        row<&Shape::side>("side", "Solid side", kShape)
            .oneOf(kChainSides)
            .only(Chain)
            .rebuilds()
            .tip("Looking along the points. One solid side has no seams to catch on"),
        row<&Shape::track>("track", "Track", kShape)
            .since(3)
            .only(Chain)
            .rebuilds()
            .tip("It may cross itself, as in a loop: a body meets only the stretch that it rides on"),
        row<&Shape::fillDepth>("fillDepth", "Filled below", kShape)
            .since(2)
            .range(0, kMaxSize, Unit::Metre)
            .only(Chain)
            .cosmetic()
            .tip("Draws ground this far below its lowest point. Only the line is solid"),
        row<&Shape::density>("density", "Density", kMaterial)
            .tip("Its mass is this times its area")
            .inColumn(2)
            .range(0, 1e7, Unit::KilogramPerSquareMetre)
            .notBelow(1e-6),
        row<&Shape::friction>("friction", "Friction", kMaterial)
            .tip("0 is ice, and rubber is about 1. Between two shapes the geometric mean acts")
            .inColumn(2)
            .range(0, 1000),
        row<&Shape::staticFriction>("staticFriction", "Static friction", kMaterial)
            .since(3)
            .range(0, 1000)
            .orElse([](const Shape& shape, const WorldState*) { return Value(shape.friction); })
            .tip("What holds it at rest. Once it slides, the friction above acts"),
        row<&Shape::restitution>("restitution", "Restitution", kMaterial)
            .inColumn(2)
            .range(0, 10)
            .tip("Bounciness: 0 is dead, 1 keeps all speed"),
        row<&Shape::restitutionThreshold>("restitutionThreshold", "Bounce threshold", kCollision)
            .range(0, 1e4, Unit::MetrePerSecond)
            .orElse([](const Shape&, const WorldState* now) {
                return Value(now && !now->scene.world.isPlain() ? 0 : kPlainBounceThreshold);
            })
            .inVersion1(kPlainBounceThreshold)
            .tip("A slower impact does not bounce"),
        row<&Shape::surfaceSpeed>("surfaceSpeed", "Conveyor speed", kCollision)
            .since(2)
            .within(10'000, Unit::MetrePerSecond)
            .tip("Positive carries what lies on top to the right"),
        row<&Shape::oneWay>("oneWay", "One-way", kCollision)
            .since(2)
            .last()
            .tip("Solid only for what comes from above, like a platform in a game"),
        row<&Shape::sticky>("sticky", "Sticky", kCollision).since(3).tip("Its body joins whatever it hits"),
        row<&Shape::sensor>("sensor", "Sensor", kCollision)
            .last()
            .inColumn(3)
            .rebuilds()
            .tip("Overlaps other shapes without pushing them"),
        row<&Shape::category>("category", "Layers", kCollision)
            .tip("The layers that it is in")
            .searchable()
            .inColumn(2)
            .range(0, UINT32_MAX)
            .filter(),
        row<&Shape::mask>("mask", "Hits layers", kCollision)
            .tip("The layers that it collides with")
            .inColumn(2)
            .range(0, UINT32_MAX)
            .filter(),
        row<&Shape::group>("group", "Group", kCollision)
            .inColumn(2)
            .range(INT32_MIN, INT32_MAX)
            .filter()
            .tip("Shapes of one negative group never collide; of one positive group, always"),
    };
}

} // namespace topple
