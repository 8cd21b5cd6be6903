#include "model/scene/diagnostics/warnings.h"

#include "model/scene/diagnostics/overlaps.h"
#include "model/scene/diagnostics/plain_faults.h"
#include "model/scene/diagnostics/stacking.h"
#include "model/scene/diagnostics/warning_list.h"
#include "model/scene/mass.h"
#include "model/scene/shape_geometry.h"
#include "model/scene/structure.h"

#include <QObject>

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
        list.add(body, QObject::tr("is dynamic but has no mass, so it is given 1 kg; set a density or a mass"));
    if (solid > 0 && sensed > solid / 4)
        list.add(body, QObject::tr("has a sensor that weighs %1 kg; set the sensor's density to 0"),
                 QString::number(sensed, sensed < 1000 ? 'g' : 'f', sensed < 1000 ? 3 : 0));
}

/// A bumper gains a little energy on purpose. A body that gains it in every bounce never comes to rest.
void warnOfRestitution(const Body& body, WarningList& list) {
    constexpr float kLiveliestBumper = 2;
    const float most = body.type == BodyType::Dynamic ? 1 : kLiveliestBumper;
    const auto found = std::ranges::find_if(
        body.shapes, [most](const Shape& shape) { return !shape.sensor && shape.restitution > most; });
    if (found != body.shapes.end())
        list.add(body, QObject::tr("has a restitution of %1, so each bounce multiplies the speed; 1 keeps all of it"),
                 QString::number(found->restitution));
}

void warnOfOverlaps(const Scene& scene, WarningList& list) {
    for (const auto& [inner, outer] : deepOverlapsOf(scene)) {
        list.add(describe(*inner),
                 outer->type == BodyType::Dynamic
                     ? QObject::tr("starts on the same spot as %1, and they will be pushed apart")
                     : QObject::tr("starts inside %1"),
                 {inner->id, outer->id}, describe(*outer));
    }
}

void warnOfBody(const Body& body, WarningList& list) {
    const auto warn = [&](const QString& cause) { list.add(body, cause); };
    warnOfMass(body, list);
    warnOfRestitution(body, list);
    if (!body.path.points.empty() && !body.followsPath())
        warn(QObject::tr("has a path, which only a kinematic body follows"));
    if (body.moves() && !body.start.awake && (body.start.linearVelocity != Vec2{} || body.start.angularVelocity != 0))
        warn(QObject::tr("starts asleep, so its velocity has no effect"));
    for (const Shape& shape : body.shapes) {
        if (shape.type != ShapeType::Chain)
            continue;
        if (body.type == BodyType::Dynamic)
            warn(QObject::tr("is dynamic and has a chain, which passes through other chains"));
        if (withoutDoubledPoints(shape.points, shape.loop).size() < shape.points.size())
            warn(QObject::tr("has chain points less than 6 mm apart, which are simulated as one"));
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
    const auto warn = [&, ends = std::vector{a, b}](const QString& cause) { list.add(describe(joint), cause, ends); };
    if (joint.type == JointType::Gear) {
        if (const QString reason = whyGearIsIdle(scene, joint); !reason.isEmpty())
            warn(QObject::tr("this gear does nothing, as %1").arg(reason));
        return;
    }
    if (isPowerless(joint))
        warn(QObject::tr("drives or brakes nothing, as its greatest force or torque is 0"));
    const auto place = [&](BodyId id, Vec2 anchor) { return scene.startOf(id).transform().toWorld(anchor); };
    if ((joint.type == JointType::Revolute || joint.type == JointType::Weld) &&
        distance(place(a, joint.anchorA), place(b, joint.anchorB)) > kTornGap)
        warn(QObject::tr("starts with its anchors more than 10 cm apart, and will jerk them together"));
}

/// Auto's contacts give a little, so a column of them buckles under its own weight at a height that Greenhill found.
void warnOfTallTowers(const Scene& scene, WarningList& list) {
    constexpr float kBucklingLoad = 7.84F;
    constexpr float kGiveOfABox = 9.2F; // Follows from the solver's softness.
    const float rate = float(scene.world.stepsPerSecond * subStepsOf(scene.world, BodyCounts::of(scene)));
    const Stacking stacking(scene);
    for (const auto& [top, count] : stacking.towers()) {
        const Vec2 size = top->bounds.size();
        if (kGiveOfABox * -scene.world.gravity.y * std::pow(float(count), 3.0F) * size.y >
            kBucklingLoad * std::pow(size.x * rate, 2.0F))
            list.add(*top->body, QObject::tr("tops a tower of %1 boxes, which may buckle; add sub-steps"),
                     QString::number(count));
    }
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
            list.add(describe(force), QObject::tr("pushes nothing, as its body is not dynamic"), {force.body});
    }
    if (!scene.world.isPlain())
        warnOfTallTowers(scene, list);
    std::vector<Warning> warnings = list.take();
    if (scene.world.isPlain())
        std::ranges::move(plainFaultsOf(scene), std::back_inserter(warnings));
    return warnings;
}

QString speedCapCause(const World& world) {
    return QObject::tr("is held to the speed cap of %1 m/s and %2 turns a second; add sub-steps to raise it")
        .arg(speedCap(world))
        .arg(spinCap(world) / (2 * kPi));
}

bool startsPastSpeedCap(const Body& body, const World& world) {
    return world.isPlain() && body.moves() &&
           (length(body.start.linearVelocity) > speedCap(world) ||
            std::abs(body.start.angularVelocity) > spinCap(world));
}

Warning warningOf(const Fault& fault, const Scene& scene) {
    const auto warning = [&](const QString& cause) {
        return Warning{{describe(*scene.bodies.find(fault.body)), cause}, {fault.body}, scene.world.isPlain()};
    };
    switch (fault.kind) {
    case Fault::Kind::AtSpeedCap: return warning(speedCapCause(scene.world));
    case Fault::Kind::Squeezed:
        return warning(QObject::tr("is squeezed into its neighbour by its load; add sub-steps or lighten the load"));
    case Fault::Kind::Stretched: break;
    }
    return warning(QObject::tr("has a joint that is pulled open; add sub-steps, or mend joints that work against "
                               "each other"));
}

} // namespace topple
