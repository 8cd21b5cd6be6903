#include "model/scene/items/joint.h"

#include "model/scene/look.h"

namespace topple {
namespace {

constexpr float kDotRadius = 0.65F;

/// Adds figures that show the gap between two spots that should lie on each other.
Look withGap(Look look) {
    look.figures.push_back({.form = Figure::Form::Dashes, .last = 1, .onlyApart = true});
    look.figures.push_back({.form = Figure::Form::Disc, .last = 1, .size = {kDotRadius}, .onlyApart = true});
    return look;
}

/// The line that body B slides on, with a stop at each limit.
void addRail(Look& look, const Joint& joint) {
    const Vec2 axis = normalized(joint.axis);
    const auto add = [&](Figure::Form form, float weight, const Spot& from, const Spot& to) {
        look.add({.form = form, .weight = weight, .guide = true}, {from, to});
    };
    const auto at = [&](float travel, Vec2 nudge = {}) {
        return Spot{joint.bodyA, joint.anchorA + axis * travel, nudge};
    };
    if (!joint.enableLimit) {
        add(Figure::Form::Dashes, 1, at(0, axis * -5), at(0, axis * 5));
        return;
    }
    add(Figure::Form::Line, 0.8F, at(joint.lowerLimit), at(joint.upperLimit));
    for (const float stop : {joint.lowerLimit, joint.upperLimit})
        add(Figure::Form::Line, 1.15F, at(stop, -perpendicular(axis)), at(stop, perpendicular(axis)));
}

Look lookOfGear(const Joint& gear, const Scene& scene) {
    Look look{.figures = {{.form = Figure::Form::Dashes, .last = 1, .guide = true}}};
    for (const JointId id : {gear.joint1, gear.joint2}) {
        const Joint* geared = scene.joints.find(id);
        look.spots.push_back(geared ? Spot{geared->bodyB, geared->anchorB} : Spot{});
    }
    for (const float angle : {0.0F, kPi / 3, -kPi / 3})
        look.figures.push_back({.form = Figure::Form::Box,
                                .last = 1,
                                .size = {1.4F, 0.35F},
                                .along = 0.5F,
                                .angle = angle,
                                .upright = true});
    look.figures.push_back(
        {.form = Figure::Form::Disc, .last = 1, .size = {1}, .fill = Figure::Fill::Paper, .along = 0.5F});
    return look;
}

} // namespace

Look Traits<Joint>::look(const Joint& joint, const Scene& scene) {
    using enum Figure::Form;
    const Spot a{joint.bodyA, joint.anchorA};
    const Spot b{joint.bodyB, joint.anchorB};
    const auto ring = joint.enableMotor ? Figure::Fill::Power : Figure::Fill::Paper;
    const Figure pin{Disc, 1, 1, {1}, ring};
    const Figure unseenLink{.first = 0, .last = 1, .weight = 0};
    const auto dot = [](std::uint8_t spot) { return Figure{Disc, spot, spot, {kDotRadius}}; };

    switch (joint.type) {
    case JointType::Distance: {
        if (joint.isWound()) // Where it leaves the wheel depends on the poses, so it is drawn as a mark.
            return {{a, b}, {unseenLink, dot(1)}};
        const Figure rod{.first = 0, .last = 1, .weight = joint.enableLimit ? 0.7F : 1.3F};
        return {{a, b}, {joint.isSpring() ? Figure{Coil, 0, 1, {12, 1.3F}} : rod, dot(0), dot(1)}};
    }
    case JointType::Pulley:
        return {{a, {kWorld, joint.groundAnchorA}, {kWorld, joint.groundAnchorB}, b},
                {{Line, 0, 3}, {Disc, 1, 1, {1.5F}, ring}, {Disc, 2, 2, {1.5F}, ring}, dot(0), dot(3)}};
    case JointType::Gear: return lookOfGear(joint, scene);
    case JointType::Prismatic: {
        Look look{{a, b}, {unseenLink}};
        addRail(look, joint);
        const float angle = polarAngle(joint.axis) - joint.referenceAngle;
        look.figures.push_back(
            {.form = Box, .first = 1, .last = 1, .size = {1.5F, 0.9F}, .fill = ring, .angle = angle});
        return look;
    }
    case JointType::Wheel: {
        Look look{{a, b, {a.body, a.point, normalized(joint.axis) * 7}}, {unseenLink}};
        if (joint.enableLimit)
            addRail(look, joint);
        look.figures.push_back({.form = Coil, .first = 1, .last = 2, .size = {6, 1}, .weight = 0.8F, .guide = true});
        look.figures.push_back(pin);
        return look;
    }
    case JointType::Friction:
        return {
            {a, b},
            {unseenLink,
             {.form = Box, .first = 1, .last = 1, .size = {1, 1}, .fill = ring, .angle = kPi / 4, .upright = true}}};
    case JointType::Weld: return withGap({{a, b}, {{Box, 1, 1, {1, 1}, ring}}});
    case JointType::Motor: {
        const auto bar = [](Vec2 size) { return Figure{.form = Box, .size = size, .upright = true}; };
        return withGap({{{joint.bodyA, joint.linearOffset}, {joint.bodyB}},
                        {bar({1.8F, 0.15F}), bar({0.15F, 1.8F}), {Disc, 0, 0, {1}, ring}}});
    }
    case JointType::Revolute: break;
    }
    return withGap({{a, b}, {pin}});
}

} // namespace topple
