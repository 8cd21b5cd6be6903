#include "model/scene/emitter.h"

#include "model/geometry/mapping.h"
#include "model/scene/look.h"
#include "model/scene/property_rows.h"

namespace topple {

std::vector<Property<Emitter>> Traits<Emitter>::properties() {
    using namespace rows;
    constexpr Section kEmitter{QT_TRANSLATE_NOOP("Property", "Emitter"), 1};
    return {
        nameRow<Emitter>(kEmitter).inColumn(1),
        row<&Emitter::templateId>("template", QT_TRANSLATE_NOOP("Property", "Template"), kEmitter)
            .needed()
            .searchable()
            .inColumn(1)
            .tip(QT_TRANSLATE_NOOP("Property", "The body that it copies. Disable it, so that it takes no part itself")),
        bodyRow<Emitter>(0),
        row<&Emitter::position>("position", QT_TRANSLATE_NOOP("Property", "Position"), kPlace)
            .within(kFar, Unit::Metre)
            .inColumn(3),
        row<&Emitter::rate>("rate", QT_TRANSLATE_NOOP("Property", "Rate"), kEmitter)
            .tip(QT_TRANSLATE_NOOP("Property", "Copies a second"))
            .range(0, 10'000, Unit::PerSecond)
            .inColumn(2),
        row<&Emitter::velocity>("velocity", QT_TRANSLATE_NOOP("Property", "Velocity"), kEmitter)
            .tip(QT_TRANSLATE_NOOP("Property", "Of each copy, in the frame of the emitter's body"))
            .within(10'000, Unit::MetrePerSecond)
            .inColumn(3),
        row<&Emitter::spread>("spread", QT_TRANSLATE_NOOP("Property", "Spread"), kEmitter)
            .range(0, 10'000, Unit::MetrePerSecond)
            .inColumn(3)
            .tip(QT_TRANSLATE_NOOP("Property", "Adds a random velocity of up to this much, in any direction")),
        row<&Emitter::width>("width", QT_TRANSLATE_NOOP("Property", "Width"), kEmitter)
            .range(0, kMaxSize, Unit::Metre)
            .tip(QT_TRANSLATE_NOOP("Property", "Copies begin anywhere on a line this long, across the velocity")),
        row<&Emitter::lifetime>("lifetime", QT_TRANSLATE_NOOP("Property", "Lifetime"), kEmitter)
            .range(0.001, 1e9, Unit::Second)
            .inColumn(2)
            .tip(QT_TRANSLATE_NOOP("Property", "Leave it empty for copies that stay")),
        row<&Emitter::limit>("limit", QT_TRANSLATE_NOOP("Property", "At most"), kEmitter)
            .range(1, 100'000)
            .tip(QT_TRANSLATE_NOOP("Property", "With this many copies in the run, the oldest makes room for the next")),
        row<&Emitter::seed>("seed", QT_TRANSLATE_NOOP("Property", "Seed"), kEmitter)
            .range(0, INT32_MAX)
            .tip(QT_TRANSLATE_NOOP("Property", "The same seed gives the same random numbers")),
        row<&Emitter::key>("key", QT_TRANSLATE_NOOP("Property", "Key"), kEmitter)
            .keyName()
            .tip(QT_TRANSLATE_NOOP("Property", "With a key, it emits only while the key is held")),
        row<&Emitter::enabled>("enabled", QT_TRANSLATE_NOOP("Property", "Enabled"), kEmitter).inColumn(4),
    };
}

Problems Traits<Emitter>::problems(const Emitter& emitter, const Scene&) {
    if (emitter.templateId == kWorld)
        return {{"template", QObject::tr("an emitter needs a body to copy")}};
    return {};
}

Look Traits<Emitter>::look(const Emitter& emitter, const Scene&) {
    using enum Figure::Form;
    const bool throws = emitter.velocity != Vec2{};
    const float angle = throws ? std::atan2(emitter.velocity.y, emitter.velocity.x) : -kPi / 2;
    const auto at = [&](Vec2 nudge) { return Spot{emitter.body, emitter.position, rotated(nudge, angle)}; };
    Look look{{at({}), at({0, 2.4F}), at({-3, 1.2F}), at({-3, -1.2F}), at({0, -2.4F})}, // A funnel.
              {{.form = Line, .first = 1, .last = 4, .weight = 1.5F}}};
    if (throws)
        look.figures.push_back({.form = Arrow, .size = {0, 7}, .angle = angle});
    if (emitter.width > 0) {
        for (const float side : {-0.5F, 0.5F})
            look.spots.push_back({emitter.body, emitter.position + rotated({0, side * emitter.width}, angle)});
        look.figures.push_back({.form = Dashes, .first = 5, .last = 6});
    }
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
