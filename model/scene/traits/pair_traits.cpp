#include "model/scene/items/pair.h"
#include "model/scene/items/property_rows.h"
#include "model/scene/look.h"

namespace topple {

std::vector<Property<Pair>> Traits<Pair>::properties() {
    using namespace rows;
    constexpr Section kPair{"Between two bodies", 1};
    return {
        nameRow<Pair>(kPair).inColumn(1),
        row<&Pair::bodyA>("bodyA", "Body A", kPair).needed().searchable().inColumn(1).tip("A body's name or id"),
        row<&Pair::bodyB>("bodyB", "Body B", kPair).needed().searchable().inColumn(1).tip("A body's name or id"),
        row<&Pair::friction>("friction", "Friction", kPair)
            .range(0, 1000)
            .inColumn(2)
            .tip("While they slide on each other"),
        row<&Pair::staticFriction>("staticFriction", "Static friction", kPair)
            .range(0, 1000)
            .inColumn(2)
            .orElse([](const Pair& pair, const WorldState*) { return Value(pair.friction); })
            .tip("While they rest on each other"),
        row<&Pair::restitution>("restitution", "Restitution", kPair)
            .range(0, 10)
            .inColumn(2)
            .tip("Leave it empty to take it from their shapes"),
    };
}

Problems Traits<Pair>::problems(const Pair& pair, const Scene&) {
    const bool isWhole = pair.bodyA != kWorld && pair.bodyB != kWorld && pair.bodyA != pair.bodyB;
    return isWhole ? Problems() : Problems{{"bodyB", "a pair needs two different bodies"}};
}

Look Traits<Pair>::look(const Pair& pair, const Scene&) {
    return {{{pair.bodyB}},
            {{.form = Figure::Form::Box, .size = {0.9F, 0.9F}, .fill = Figure::Fill::Power, .angle = kPi / 4}}};
}

} // namespace topple
