#include "model/geometry/mapping.h"
#include "model/scene/items/liquid.h"
#include "model/scene/items/property_rows.h"
#include "model/scene/look.h"
#include "model/scene/validation.h"

namespace topple {
namespace {

constexpr std::array<std::string_view, 2> kLiquidTypes{"pool", "tap"};

Look lookOfTap(const Liquid& tap) {
    using enum Figure::Form;
    const float angle = tap.velocity == Vec2{} ? -kPi / 2 : polarAngle(tap.velocity);
    const auto at = [&](float along, float across) {
        return tap.position + rotated(Vec2{along, across}, angle) * tap.width;
    };
    const Points pipe{at(0.1F, 0.65F),  at(-0.25F, 0.65F), at(-0.25F, 0.5F),   at(-1.3F, 0.5F),
                      at(-1.3F, -0.5F), at(-0.25F, -0.5F), at(-0.25F, -0.65F), at(0.1F, -0.65F)};
    Look look;
    look.add({.form = Area, .color = Color{0x8F, 0xA3, 0xB8, std::uint8_t(tap.enabled ? 255 : 90)}}, tap.body, pipe);
    look.figures.push_back({.form = Line, .last = look.figures.back().last});
    return look;
}

} // namespace

Color displayColor(const Liquid& liquid) {
    return liquid.color.value_or(Color{0x2E, 0x8B, 0xE0});
}

std::vector<Property<Liquid>> Traits<Liquid>::properties() {
    using namespace rows;
    using enum LiquidType;
    constexpr Section kLiquid{"Liquid", 1};
    constexpr Section kTap{"Tap", 1};
    Row<Liquid> type = typeRow<Liquid>(kLiquidTypes);
    type.required = false;
    return {
        nameRow<Liquid>(kLiquid).inColumn(1),
        type,
        row<&Liquid::points>("points", "Points", kPlace)
            .only(Pool)
            .within(kMaxSize, Unit::Metre)
            .counts(3, kMaxLookPoints)
            .needed(),
        row<&Liquid::density>("density", "Density", kLiquid)
            .inColumn(2)
            .range(1e-3, 1e7, Unit::KilogramPerSquareMetre)
            .tip("What is less dense floats. Beside Topple's materials, water has 1"),
        row<&Liquid::viscosity>("viscosity", "Viscosity", kLiquid)
            .inColumn(2)
            .range(0, 100, Unit::SquareMetrePerSecond)
            .tip("0 flows like water, 0.05 like oil, and 1 like honey"),
        row<&Liquid::color>("color", "Colour", kLiquid)
            .orElse([](const Liquid& liquid, const WorldState*) { return Value(displayColor(liquid)); })
            .cosmetic(),
        row<&Liquid::particleSize>("particleSize", "Particle size", kLiquid)
            .range(kMinSize, 100, Unit::Metre)
            .tip("Smaller particles show more, and cost more. An opening should be five of them wide. All liquids "
                 "take the smallest size that any has"),
        bodyRow<Liquid>(0).only(Tap),
        row<&Liquid::position>("position", "Position", kPlace).only(Tap).within(kFar, Unit::Metre).inColumn(3),
        row<&Liquid::velocity>("velocity", "Velocity", kTap)
            .only(Tap)
            .tip("Of the liquid as it leaves, in the frame of the tap's body")
            .within(1000, Unit::MetrePerSecond)
            .inColumn(3),
        row<&Liquid::width>("width", "Width", kTap)
            .only(Tap)
            .range(kMinSize, 1000, Unit::Metre)
            .tip("Each second it pours its width times its speed"),
        row<&Liquid::capacity>("capacity", "Capacity", kTap)
            .only(Tap)
            .range(0, 1e9, Unit::SquareMetre)
            .tip("It runs dry when it has poured this much. Leave it empty for a tap that keeps running"),
        row<&Liquid::key>("key", "Key", kTap)
            .only(Tap)
            .keyName()
            .tip("With a key, it pours only while the key is held"),
        row<&Liquid::enabled>("enabled", "Enabled", kLiquid).inColumn(4),
    };
}

Problems Traits<Liquid>::problems(const Liquid& liquid, const Scene&) {
    return liquid.type == LiquidType::Pool ? problemsOf(Shape::polygon(liquid.points)) : Problems();
}

// The particles are no part of a look. That of a pool is only its outline, which is picked but not seen.
Look Traits<Liquid>::look(const Liquid& liquid, const Scene&) {
    if (liquid.type == LiquidType::Tap)
        return lookOfTap(liquid);
    Look look;
    look.add({.form = Figure::Form::Area, .color = Color{0, 0, 0, 0}}, kWorld, liquid.points);
    return look;
}

void Traits<Liquid>::transform(Liquid& liquid, const Mapping& mapping) {
    for (Vec2& point : liquid.points)
        point = mapping.ofPoint(point);
    if (liquid.type == LiquidType::Pool)
        return;
    liquid.position = mapping.ofPoint(liquid.position);
    liquid.velocity = mapping.ofDirection(liquid.velocity);
    liquid.width *= mapping.meanStretch();
}

} // namespace topple
