
#include "model/scene/diagnostics/warnings.h"
#include "model/core/text.h"
#include "model/scene/diagnostics/overlaps.h"
#include "model/scene/diagnostics/warning_list.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"
#include "model/scene/structure.h"

namespace topple {
namespace {

constexpr float kTornGap = 0.1F;

void warnOfMass(const Body& body, WarningList& list) {
    if (body.type != BodyType::Dynamic || body.mass)
        return;
    float sensed = 0;
    float solid = 0;
    for (const Shape& shape : body.shapes)
        (shape.sensor ? sensed : solid) += shape.density * areaOf(shape);
    if (isMassless(body) && (body.shapes.empty() || !std::ranges::all_of(body.shapes, &Shape::sensor)))
        list.add(body, "is dynamic but has no mass, so it is given 1 kg; set a density or a mass");
    if (solid > 0 && sensed > solid / 4)
        list.add(body, "has a sensor that weighs {} kg; set the sensor's density to 0",
                 sensed < 1000 ? numberText(sensed, 3) : fixedText(sensed, 0));
}

/// A bumper gains a little energy on purpose. A body that gains it in every bounce never comes to rest.
void warnOfRestitution(const Body& body, WarningList& list) {
    constexpr float kLiveliestBumper = 2;
    const float most = body.type == BodyType::Dynamic ? 1 : kLiveliestBumper;
    const auto found = std::ranges::find_if(
        body.shapes, [most](const Shape& shape) { return !shape.sensor && shape.restitution > most; });
    if (found != body.shapes.end())
        list.add(body, "has a restitution of {}, so each bounce multiplies the speed; 1 keeps all of it",
                 numberText(found->restitution));
}

void warnOfOverlaps(const Scene& scene, WarningList& list) {
    for (const auto& [inner, outer] : deepOverlapsOf(scene)) {
        list.add(describe(*inner),
                 outer->type == BodyType::Dynamic ? "starts on the same spot as {}, and they will be pushed apart"
                                                  : "starts inside {}",
                 {inner->id, outer->id}, describe(*outer));
    }
}

void warnOfBody(const Body& body, WarningList& list) {
    if (std::ranges::count(body.extras.custom, kBadValuesProperty, &CustomProperty::name) > 0)
        list.add(body, "has stand-ins for values that were no numbers. The body table marks them");
    warnOfMass(body, list);
    warnOfRestitution(body, list);
    if (!body.path.points.empty() && !body.followsPath())
        list.add(body, "has a path, which only a kinematic body follows");
    if (body.moves() && !body.start.awake && (body.start.linearVelocity != Vec2{} || body.start.angularVelocity != 0))
        list.add(body, "starts asleep, so its velocity has no effect");
    for (const Shape& shape : body.shapes) {
        if (shape.type != ShapeType::Chain)
            continue;
        if (body.type == BodyType::Dynamic)
            list.add(body, "is dynamic and has a chain, which passes through other chains");
        if (withoutDoubledPoints(shape.points, shape.loop).size() < shape.points.size())
            list.add(body, "has chain points less than 6 mm apart, which are simulated as one");
    }
}

bool isPowerless(const Joint& joint) {
    if (joint.type == JointType::Motor || joint.type == JointType::Friction)
        return joint.maxForce == 0 && joint.maxTorque == 0;
    const float strength = joint.type == JointType::Prismatic ? joint.maxMotorForce : joint.maxMotorTorque;
    return findProperty(joint, "enableMotor") && joint.enableMotor && joint.motorSpeed != 0 && strength == 0;
}

void warnOfJoint(const Joint& joint, const Scene& scene, WarningList& list) {
    const auto [a, b] = scene.bodiesOf(joint);
    const auto warn = [&, ends = std::vector{a, b}](const std::string& cause) {
        list.add(describe(joint), cause, ends);
    };
    if (joint.type == JointType::Gear) {
        if (const std::string reason = whyGearIsIdle(scene, joint); !reason.empty())
            warn(fmt::format("this gear does nothing, as {}", reason));
        return;
    }
    if (isPowerless(joint))
        warn("drives or brakes nothing, as its greatest force or torque is 0");
    const auto place = [&](BodyId id, Vec2 anchor) { return scene.startOf(id).transform().toWorld(anchor); };
    if ((joint.type == JointType::Revolute || joint.type == JointType::Weld) &&
        distance(place(a, joint.anchorA), place(b, joint.anchorB)) > kTornGap)
        warn("starts with its anchors more than 10 cm apart, and will jerk them together");
}

} // namespace

std::vector<Warning> warningsOf(const Scene& scene) {
    WarningList list;
    for (const Body& body : scene.bodies)
        warnOfBody(body, list);
    warnOfOverlaps(scene, list);
    for (const Joint& joint : scene.joints)
        warnOfJoint(joint, scene, list);
    for (const Force& force : ofKind<Force>(scene)) {
        const Body* pushed = scene.bodies.find(force.body);
        if (force.type == ForceType::Thrust && !(pushed && pushed->type == BodyType::Dynamic))
            list.add(describe(force), "pushes nothing, as its body is not dynamic", {force.body});
    }
    std::vector<Warning> warnings = list.take();
    if (!scene.world.isPlain())
        return warnings;
    std::ranges::move(plainFaultsOf(scene), std::back_inserter(warnings));
    const auto isTrack = [](const Body& body) { return std::ranges::any_of(body.shapes, &Shape::isTrack); };
    if (const auto track = std::ranges::find_if(scene.bodies, isTrack); track != scene.bodies.end())
        warnings.push_back({{describe(*track), "slows fast bodies in its curves"}, {track->id}, true});
    return warnings;
}

std::string speedCapCause(const World& world) {
    return fmt::format("is held to the speed cap of {:g} m/s and {:g} turns a second; add sub-steps to raise it",
                       speedCap(world), spinCap(world) / (2 * kPi));
}

bool startsPastSpeedCap(const Body& body, const World& world) {
    return world.isPlain() && body.moves() &&
           (length(body.start.linearVelocity) > speedCap(world) ||
            std::abs(body.start.angularVelocity) > spinCap(world));
}

Warning warningOf(const Fault& fault, const Scene& scene) {
    const auto warning = [&](const std::string& cause) {
        return Warning{{describe(*scene.bodies.find(fault.body)), cause}, {fault.body}, scene.world.isPlain()};
    };
    switch (fault.kind) {
    case Fault::Kind::AtSpeedCap: return warning(speedCapCause(scene.world));
    case Fault::Kind::Squeezed:
        return warning("is squeezed into its neighbour by its load; add sub-steps or lighten the load");
    case Fault::Kind::Stretched: break;
    }
    return warning("has a joint that is pulled open; add sub-steps, or mend joints that work against "
                   "each other");
}

} // namespace topple
