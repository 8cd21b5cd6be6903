#include "model/scene/warnings.h"

#include "model/scene/geometry.h"
#include "model/scene/mass.h"
#include "model/scene/structure.h"

#include <QObject>

namespace topple {
namespace {

constexpr float kPreciseRange = 1000;
constexpr float kPreciseAngle = 1e4F;
constexpr float kTornGap = 0.1F;
constexpr float kMassRatio = 100;
constexpr float kShortestPulleyRope = 0.05F; ///< Box2D ignores the direction of a shorter one.
constexpr float kLongLever = 100;            ///< In radii of gyration.

class WarningList {
public:
    void add(const QString& place, const QString& cause, const std::vector<BodyId>& bodies) {
        auto found = std::ranges::find(warnings_, cause, [](const Warning& warning) { return warning.problem.cause; });
        if (found == warnings_.end()) {
            warnings_.push_back({{place, cause}, bodies});
            others_.push_back(0);
        } else {
            ++others_[found - warnings_.begin()];
            found->bodies.insert(found->bodies.end(), bodies.begin(), bodies.end());
        }
    }

    std::vector<Warning> take() {
        for (std::size_t i = 0; i < warnings_.size(); ++i) {
            if (others_[i] > 0)
                warnings_[i].problem.place =
                    QObject::tr("%1 and %2 more").arg(warnings_[i].problem.place).arg(others_[i]);
        }
        return std::move(warnings_);
    }

private:
    std::vector<Warning> warnings_;
    std::vector<std::size_t> others_;
};

void warnOfBody(const Body& body, const World& world, WarningList& list) {
    const auto warn = [&](const QString& cause) { list.add(describe(body), cause, {body.id}); };
    if (isMassless(body))
        warn(QObject::tr("is dynamic but has no mass, so it is given 1 kg; set a density or a mass"));
    if (body.moves() && length(body.start.position) > kPreciseRange)
        warn(QObject::tr("is more than 1 km from the origin, where slow motion loses precision"));
    if (body.moves() && std::abs(body.start.angle) > kPreciseAngle)
        warn(QObject::tr("has turned more than 10,000 radians, where slow spin loses precision"));
    if (body.moves() && !body.start.awake && (body.start.linearVelocity != Vec2{} || body.start.angularVelocity != 0))
        warn(QObject::tr("starts asleep, so its velocity has no effect"));
    if (startsPastSpeedCap(body, world))
        warn(speedCapWarning(body, world).problem.cause);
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
    if (joint.type == JointType::Pulley && std::min(joint.lengthA, joint.lengthB) < kShortestPulleyRope)
        warn(QObject::tr("has a rope shorter than 5 cm, which a pulley cannot pull along"));
    const auto place = [&](BodyId id, Vec2 anchor) { return scene.startOf(id).transform().toWorld(anchor); };
    if ((joint.type == JointType::Revolute || joint.type == JointType::Weld) &&
        distance(place(a, joint.anchorA), place(b, joint.anchorB)) > kTornGap)
        warn(QObject::tr("starts with its anchors more than 10 cm apart, and will jerk them together"));
    const auto massAt = [&](BodyId id) { return id == kWorld ? MassData{} : massOf(*scene.bodies.find(id)); };
    const MassData massA = massAt(a);
    const MassData massB = massAt(b);
    const float lighter = std::min(massA.mass, massB.mass);
    if (lighter > 0 && std::max(massA.mass, massB.mass) > kMassRatio * lighter)
        warn(QObject::tr(
            "joins bodies with a mass ratio above 100:1, and may stretch; add sub-steps or even out the masses"));
    const auto isLong = [](Vec2 anchor, const MassData& mass) {
        return mass.inertia > 0 && distance(anchor, mass.center) > kLongLever * std::sqrt(mass.inertia / mass.mass);
    };
    if (joint.type != JointType::Motor && (isLong(joint.anchorA, massA) || isLong(joint.anchorB, massB)))
        warn(QObject::tr("has an anchor far outside its body, which can make the joint unstable"));
}

void warnOfMassSpread(const Scene& scene, WarningList& list) {
    std::vector<std::pair<float, BodyId>> masses;
    for (const Body& body : scene.bodies) {
        if (body.type == BodyType::Dynamic && body.enabled)
            masses.emplace_back(massOf(body).mass, body.id);
    }
    if (masses.empty())
        return;
    const auto [lightest, heaviest] = std::ranges::minmax(masses);
    if (heaviest.first > kMassRatio * lightest.first) {
        list.add(describe(*scene.bodies.find(heaviest.second)),
                 QObject::tr("has a mass ratio of %1:1 to %2, and may squeeze it out of a stack")
                     .arg(QString::number(heaviest.first / lightest.first, 'f', 0),
                          describe(*scene.bodies.find(lightest.second))),
                 {heaviest.second, lightest.second});
    }
}

} // namespace

std::vector<Warning> warningsOf(const Scene& scene) {
    WarningList list;
    for (const Body& body : scene.bodies)
        warnOfBody(body, scene.world, list);
    for (const Joint& joint : scene.joints)
        warnOfJoint(joint, scene, list);
    warnOfMassSpread(scene, list);
    return list.take();
}

bool startsPastSpeedCap(const Body& body, const World& world) {
    return body.moves() && (length(body.start.linearVelocity) > speedCap(world) ||
                            std::abs(body.start.angularVelocity) > spinCap(world));
}

Warning speedCapWarning(const Body& body, const World& world) {
    return {{describe(body),
             QObject::tr("is held to the speed cap of %1 m/s and %2 turns a second; add sub-steps to raise it")
                 .arg(speedCap(world))
                 .arg(spinCap(world) / (2 * kPi))},
            {body.id}};
}

} // namespace topple
