#include "model/scene/shape.h"

#include "model/scene/property_rows.h"
#include "model/scene/world_state.h"

#include <array>

namespace topple {
namespace {

constexpr std::array<std::string_view, 5> kShapeTypes{"circle", "box", "capsule", "polygon", "chain"};
constexpr std::array<std::string_view, 3> kChainSides{"both", "left", "right"};

} // namespace

std::vector<Property<Shape>> Traits<Shape>::properties() {
    using namespace rows;
    using enum ShapeType;
    constexpr Section kMaterial{QT_TRANSLATE_NOOP("Property", "Material"), 4};
    constexpr Section kCollision{QT_TRANSLATE_NOOP("Property", "Collision"), 5, true};
    constexpr Section kShape{QT_TRANSLATE_NOOP("Property", "Shape"), 6, true};
    return {
        row<&Shape::type>("type", QT_TRANSLATE_NOOP("Property", "Type"), kShape)
            .untypable()
            .searchable()
            .first()
            .inColumn(2)
            .oneOf(kShapeTypes)
            .needed()
            .rebuilds(),
        nameRow<Shape>(kShape),
        row<&Shape::radius>("radius", QT_TRANSLATE_NOOP("Property", "Radius"), kShape)
            .inColumn(2)
            .range(kMinSize, kMaxSize, Unit::Metre)
            .only(Circle, Capsule)
            .needed()
            .rebuilds(),
        row<&Shape::length>("length", QT_TRANSLATE_NOOP("Property", "Length"), kShape)
            .range(kMinSize, kMaxSize, Unit::Metre)
            .only(Capsule)
            .needed()
            .rebuilds()
            .tip(QT_TRANSLATE_NOOP("Property", "Between the centres of the round ends")),
        row<&Shape::width>("width", QT_TRANSLATE_NOOP("Property", "Width"), kShape)
            .inColumn(2)
            .range(kMinSize, kMaxSize, Unit::Metre)
            .only(Box)
            .needed()
            .rebuilds(),
        row<&Shape::height>("height", QT_TRANSLATE_NOOP("Property", "Height"), kShape)
            .inColumn(2)
            .range(kMinSize, kMaxSize, Unit::Metre)
            .only(Box)
            .needed()
            .rebuilds(),
        row<&Shape::center>("center", QT_TRANSLATE_NOOP("Property", "Centre"), kShape)
            .within(kMaxSize, Unit::Metre)
            .only(Circle, Box, Capsule)
            .rebuilds(),
        row<&Shape::angle>("angle", QT_TRANSLATE_NOOP("Property", "Angle"), kShape)
            .tip(QT_TRANSLATE_NOOP("Property", "Within its body"))
            .within(kFar, Unit::Radian)
            .only(Box, Capsule)
            .rebuilds(),
        row<&Shape::points>("points", QT_TRANSLATE_NOOP("Property", "Points"), kShape)
            .first()
            .within(kMaxSize, Unit::Metre)
            .only(Polygon, Chain)
            .needed()
            .rebuilds(),
        row<&Shape::curve>("curve", QT_TRANSLATE_NOOP("Property", "Curve points"), {})
            .since(2)
            .within(kMaxSize, Unit::Metre)
            .counts(2, 10'000)
            .only(Polygon, Chain)
            .cosmetic(),
        row<&Shape::loop>("loop", QT_TRANSLATE_NOOP("Property", "Closed"), kShape)
            .tip(QT_TRANSLATE_NOOP("Property", "Joins the last point to the first"))
            .only(Chain)
            .rebuilds(),
        row<&Shape::side>("side", QT_TRANSLATE_NOOP("Property", "Solid side"), kShape)
            .oneOf(kChainSides)
            .only(Chain)
            .rebuilds()
            .tip(QT_TRANSLATE_NOOP("Property", "Looking along the points. One solid side has no seams to catch on")),
        row<&Shape::fillDepth>("fillDepth", QT_TRANSLATE_NOOP("Property", "Filled below"), kShape)
            .since(2)
            .range(0, kMaxSize, Unit::Metre)
            .only(Chain)
            .cosmetic()
            .tip(QT_TRANSLATE_NOOP("Property", "Draws ground this far below its lowest point. Only the line is solid")),
        row<&Shape::density>("density", QT_TRANSLATE_NOOP("Property", "Density"), kMaterial)
            .tip(QT_TRANSLATE_NOOP("Property", "Its mass is this times its area"))
            .inColumn(2)
            .range(0, 1e7, Unit::KilogramPerSquareMetre)
            .notBelow(1e-6),
        row<&Shape::friction>("friction", QT_TRANSLATE_NOOP("Property", "Friction"), kMaterial)
            .tip(QT_TRANSLATE_NOOP("Property",
                                   "0 is ice, and rubber is about 1. Between two shapes the geometric mean acts"))
            .inColumn(2)
            .range(0, 1000),
        row<&Shape::restitution>("restitution", QT_TRANSLATE_NOOP("Property", "Restitution"), kMaterial)
            .inColumn(2)
            .range(0, 10)
            .tip(QT_TRANSLATE_NOOP("Property", "Bounciness: 0 is dead, 1 keeps all speed")),
        row<&Shape::restitutionThreshold>("restitutionThreshold", QT_TRANSLATE_NOOP("Property", "Bounce threshold"),
                                          kCollision)
            .range(0, 1e4, Unit::MetrePerSecond)
            .orElse([](const Shape&, const WorldState* now) {
                return Value(now && !now->scene.world.isPlain() ? 0 : kPlainBounceThreshold);
            })
            .inVersion1(kPlainBounceThreshold)
            .tip(QT_TRANSLATE_NOOP("Property", "A slower impact does not bounce")),
        row<&Shape::surfaceSpeed>("surfaceSpeed", QT_TRANSLATE_NOOP("Property", "Conveyor speed"), kCollision)
            .since(2)
            .within(10'000, Unit::MetrePerSecond)
            .tip(QT_TRANSLATE_NOOP("Property", "Positive carries what lies on top to the right")),
        row<&Shape::oneWay>("oneWay", QT_TRANSLATE_NOOP("Property", "One-way"), kCollision)
            .since(2)
            .last()
            .tip(QT_TRANSLATE_NOOP("Property", "Solid only for what comes from above, like a platform in a game")),
        row<&Shape::sensor>("sensor", QT_TRANSLATE_NOOP("Property", "Sensor"), kCollision)
            .last()
            .inColumn(3)
            .rebuilds()
            .tip(QT_TRANSLATE_NOOP("Property", "Overlaps other shapes without pushing them")),
        row<&Shape::category>("category", QT_TRANSLATE_NOOP("Property", "Layers"), kCollision)
            .tip(QT_TRANSLATE_NOOP("Property", "The layers that it is in"))
            .searchable()
            .inColumn(2)
            .range(0, UINT32_MAX)
            .filter(),
        row<&Shape::mask>("mask", QT_TRANSLATE_NOOP("Property", "Hits layers"), kCollision)
            .tip(QT_TRANSLATE_NOOP("Property", "The layers that it collides with"))
            .inColumn(2)
            .range(0, UINT32_MAX)
            .filter(),
        row<&Shape::group>("group", QT_TRANSLATE_NOOP("Property", "Group"), kCollision)
            .inColumn(2)
            .range(INT32_MIN, INT32_MAX)
            .filter()
            .tip(QT_TRANSLATE_NOOP("Property",
                                   "Shapes of one negative group never collide; of one positive group, always")),
    };
}

} // namespace topple
