#include "model/scene/items/force.h"

#include "model/geometry/mapping.h"
#include "model/scene/items/property_rows.h"
#include "model/scene/look.h"
#include "model/scene/validation.h"

namespace topple {
namespace {

constexpr std::array<std::string_view, 3> kForceTypes{"thrust", "attractor", "fluid"};
constexpr std::array<std::string_view, 3> kShownForceTypes{"thrust", "attractor", "buoyancy zone"};

Look lookOfThrust(const Force& thrust) {
    using enum Figure::Form;
    Look look{{{thrust.body, thrust.anchor}}};
    if (thrust.force != Vec2{})
        look.figures.push_back(
            {.form = Arrow, .size = {0, 9}, .angle = polarAngle(thrust.force), .upright = !thrust.turnsWithBody});
    if (thrust.torque != 0) { // Two opposite arrows show the couple.
        const float sense = std::copysign(1.0F, thrust.torque);
        for (const float side : {-1.0F, 1.0F})
            look.add({.form = Arrow, .size = {0, 5}, .angle = side * sense > 0 ? kPi : 0},
                     {{thrust.body, thrust.anchor, Vec2{2.5F * sense, 2.2F} * side}});
    }
    look.figures.push_back({.form = Disc, .size = {0.8F}, .fill = Figure::Fill::Power});
    return look;
}

Look lookOfAttractor(const Force& attractor) {
    Look look{{{attractor.body, attractor.anchor}}};
    for (int ray = 1; ray <= 4; ++ray) {
        const float angle = kPi / 2 * float(ray) + kPi / 4;
        const bool pulls = attractor.strength >= 0;
        look.add({.form = Figure::Form::Arrow, .size = {0, 3.2F}, .angle = angle + (pulls ? kPi : 0)},
                 {{attractor.body, attractor.anchor, rotated({pulls ? 5.0F : 1.8F, 0}, angle)}});
    }
    look.figures.push_back({.form = Figure::Form::Disc, .size = {1}, .fill = Figure::Fill::Power});
    return look;
}

Look lookOfFluid(const Force& fluid) {
    constexpr float kDensityOfAir = 0.05F;
    const Color usual = fluid.density < kDensityOfAir ? Color{0x8F, 0xA8, 0xB8, 34} : Color{0x2E, 0x8B, 0xE0, 84};
    Color color = fluid.color.value_or(usual);
    color.alpha = (color.alpha == 255 ? usual.alpha : color.alpha) / (fluid.enabled ? 1 : 3);
    Look look;
    look.add({.form = Figure::Form::Area, .color = color}, kWorld, fluid.points);
    if (fluid.flow != Vec2{}) {
        Vec2 middle;
        for (const Vec2 point : fluid.points)
            middle += point / float(fluid.points.size());
        const float angle = polarAngle(fluid.flow);
        color.alpha = 255;
        look.add({.form = Figure::Form::Arrow, .size = {0, 9}, .angle = angle, .guide = true, .color = color},
                 {{kWorld, middle}});
    }
    return look;
}

} // namespace

std::vector<Property<Force>> Traits<Force>::properties() {
    using namespace rows;
    using enum ForceType;
    constexpr Section kForce{"Force", 1};
    return {
        nameRow<Force>(kForce).inColumn(1),
        typeRow<Force>(kForceTypes, kShownForceTypes),
        bodyRow<Force>(2).except(Fluid),
        row<&Force::anchor>("anchor", "Anchor", kPlace)
            .except(Fluid)
            .within(kFar, Unit::Metre)
            .tip("From its body's origin"),
        row<&Force::force>("force", "Force", kForce)
            .tip("At the anchor")
            .only(Thrust)
            .inColumn(3)
            .within(kMaxForce, Unit::Newton),
        row<&Force::torque>("torque", "Torque", kForce)
            .only(Thrust)
            .within(kMaxForce, Unit::NewtonMetre)
            .tip("Positive turns counter-clockwise"),
        row<&Force::xFormula>("xFormula", "Force x by formula (N)", kForce).only(Thrust).formula(),
        row<&Force::yFormula>("yFormula", "Force y by formula (N)", kForce).only(Thrust).formula(),
        row<&Force::torqueFormula>("torqueFormula", "Torque by formula (N·m)", kForce).only(Thrust).formula(),
        row<&Force::turnsWithBody>("turnsWithBody", "Turns with body", kForce)
            .only(Thrust)
            .tip("Like a rocket's engine. Otherwise its direction is fixed in the world"),
        row<&Force::key>("key", "Key", kForce)
            .only(Thrust)
            .keyName()
            .inColumn(3)
            .tip("With a key, it pushes only while the key is held"),
        row<&Force::strength>("strength", "Strength", kForce)
            .only(Attractor)
            .inColumn(3)
            .within(1e15, Unit::CubicMetrePerSecondSquared)
            .tip("G times M: the acceleration is this over r². Negative repels"),
        row<&Force::points>("points", "Points", kPlace)
            .only(Fluid)
            .within(kMaxSize, Unit::Metre)
            .counts(3, kMaxLookPoints)
            .needed(),
        row<&Force::density>("density", "Density", kForce)
            .only(Fluid)
            .inColumn(3)
            .range(0, 1e7, Unit::KilogramPerSquareMetre)
            .tip("What is less dense floats. Air has a thousandth of water's"),
        row<&Force::drag>("drag", "Drag", kForce)
            .only(Fluid)
            .inColumn(3)
            .range(0, 1000)
            .tip("C in ½ C × density × width × speed²"),
        row<&Force::flow>("flow", "Flow", kForce)
            .only(Fluid)
            .within(10'000, Unit::MetrePerSecond)
            .tip("A current, or wind"),
        row<&Force::color>("color", "Colour", kForce).only(Fluid).cosmetic(),
        row<&Force::enabled>("enabled", "Enabled", kForce).inColumn(4),
    };
}

Problems Traits<Force>::problems(const Force& force, const Scene&) {
    return force.type == ForceType::Fluid ? problemsOf(Shape::polygon(force.points)) : Problems();
}

Look Traits<Force>::look(const Force& force, const Scene&) {
    switch (force.type) {
    case ForceType::Attractor: return lookOfAttractor(force);
    case ForceType::Fluid: return lookOfFluid(force);
    case ForceType::Thrust: break;
    }
    return lookOfThrust(force);
}

void Traits<Force>::transform(Force& force, const Mapping& mapping) {
    for (Vec2& point : force.points)
        point = mapping.ofPoint(point);
    if (force.type != ForceType::Fluid)
        force.anchor = mapping.ofPoint(force.anchor);
    if (force.turnsWithBody)
        force.force = mapping.ofDirection(force.force);
    force.flow = mapping.ofDirection(force.flow);
    force.torque = mapping.mirrors() ? 0 - force.torque : force.torque;
}

} // namespace topple
