#include "model/scene/items/emitter.h"

#include "model/geometry/mapping.h"
#include "model/scene/items/property_rows.h"
#include "model/scene/look.h"

namespace topple {

std::vector<Property<Emitter>> Traits<Emitter>::properties() {
    using namespace rows;
    constexpr Section kEmitter{"Emitter", 1};
    return {
        nameRow<Emitter>(kEmitter).inColumn(1),
        row<&Emitter::templateId>("template", "Template", kEmitter)
            .needed()
            .searchable()
            .inColumn(1)
            .tip("The body that it copies. Disable it, so that it takes no part itself"),
        bodyRow<Emitter>(0),
        row<&Emitter::position>("position", "Position", kPlace).within(kFar, Unit::Metre).inColumn(3),
        row<&Emitter::rate>("rate", "Rate", kEmitter)
            .tip("Copies a second")
            .range(0, 10'000, Unit::PerSecond)
            .inColumn(2),
        row<&Emitter::velocity>("velocity", "Velocity", kEmitter)
            .tip("Of each copy, in the frame of the emitter's body")
            .within(10'000, Unit::MetrePerSecond)
            .inColumn(3),
        row<&Emitter::spread>("spread", "Spread", kEmitter)
            .range(0, 10'000, Unit::MetrePerSecond)
            .inColumn(3)
            .tip("Adds a random velocity of up to this much, in any direction"),
        row<&Emitter::width>("width", "Width", kEmitter)
            .range(0, kMaxSize, Unit::Metre)
            .tip("Copies begin anywhere on a line this long, across the velocity"),
        row<&Emitter::lifetime>("lifetime", "Lifetime", kEmitter)
            .range(0.001, 1e9, Unit::Second)
            .inColumn(2)
            .tip("Leave it empty for copies that stay"),
        row<&Emitter::limit>("limit", "At most", kEmitter)
            .range(1, 100'000)
            .tip("With this many copies in the run, the oldest makes room for the next"),
        row<&Emitter::seed>("seed", "Seed", kEmitter)
            .range(0, INT32_MAX)
            .tip("The same seed gives the same random numbers"),
        row<&Emitter::key>("key", "Key", kEmitter).keyName().tip("With a key, it emits only while the key is held"),
        row<&Emitter::enabled>("enabled", "Enabled", kEmitter).inColumn(4),
    };
}

Problems Traits<Emitter>::problems(const Emitter& emitter, const Scene&) {
    if (emitter.templateId == kWorld)
        return {{"template", "an emitter needs a body to copy"}};
    return {};
}

Look Traits<Emitter>::look(const Emitter& emitter, const Scene&) {
    using enum Figure::Form;
    const bool throws = emitter.velocity != Vec2{};
    const float angle = throws ? polarAngle(emitter.velocity) : -kPi / 2;
    const auto at = [&](Vec2 nudge) { return Spot{emitter.body, emitter.position, rotated(nudge, angle)}; };
    Look look{{at({}), at({0, 2.4F}), at({-3, 1.2F}), at({-3, -1.2F}), at({0, -2.4F})}, // A funnel.
              {{.form = Line, .first = 1, .last = 4, .weight = 1.5F}}};
    if (throws)
        look.figures.push_back({.form = Arrow, .size = {0, 7}, .angle = angle});
    const auto end = [&](float side) { return emitter.position + rotated({0, side * emitter.width}, angle); };
    if (emitter.width > 0)
        look.add({.form = Dashes}, emitter.body, {end(-0.5F), end(0.5F)});
    look.figures.push_back(
        {.form = Disc, .size = {1}, .fill = emitter.enabled ? Figure::Fill::Power : Figure::Fill::Paper});
    return look;
}

void Traits<Emitter>::transform(Emitter& emitter, const Mapping& mapping) {
    emitter.position = mapping.ofPoint(emitter.position);
    emitter.velocity = mapping.ofDirection(emitter.velocity);
    emitter.width *= mapping.meanStretch();
}

} // namespace topple
