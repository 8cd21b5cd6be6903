#include "model/scene/joint.h"

#include "model/scene/property_rows.h"
#include "model/scene/scene.h"

#include <QObject>

#include <array>

namespace topple {
namespace {

constexpr std::array<std::string_view, 9> kJointTypes{"revolute", "prismatic", "distance", "weld", "wheel",
                                                      "pulley",   "gear",      "friction", "motor"};

/// Box2D's motor joint turns nothing: it steers a body to a target.
constexpr auto kShownJointTypes = [] {
    auto names = kJointTypes;
    names[std::size_t(JointType::Motor)] = "steering";
    return names;
}();

Problems problemsOfGear(const Joint& gear, const Scene& scene) {
    Problems problems;
    for (const auto& [key, id] : {std::pair{"joint1", gear.joint1}, std::pair{"joint2", gear.joint2}}) {
        const Joint* joint = scene.joints.find(id);
        if (joint && joint->type != JointType::Revolute && joint->type != JointType::Prismatic)
            problems.push_back(
                {key, QObject::tr("a gear links revolute or prismatic joints, but joint %1 is of type %2")
                          .arg(number(id))
                          .arg(typeNameOf(*joint))});
    }
    if (gear.joint1 == gear.joint2)
        problems.push_back({"joint2", QObject::tr("a gear needs two different joints")});
    return problems;
}

} // namespace

std::vector<Property<Joint>> Traits<Joint>::properties() {
    using namespace rows;
    using enum JointType;
    constexpr Section kJoint{QT_TRANSLATE_NOOP("Property", "Joint"), 1};
    constexpr Section kSpring{QT_TRANSLATE_NOOP("Property", "Spring"), 2};
    constexpr Section kMotor{QT_TRANSLATE_NOOP("Property", "Motor"), 3};
    constexpr Section kLimits{QT_TRANSLATE_NOOP("Property", "Limits"), 4};
    constexpr Section kAttachment{QT_TRANSLATE_NOOP("Property", "Attachment"), 5, true};
    // These stand twice, for types in which they differ in unit or range.
    const auto stiffness =
        row<&Joint::stiffness>("stiffness", QT_TRANSLATE_NOOP("Property", "Stiffness"), kSpring)
            .since(2)
            .inColumn(3)
            .tip(
                QT_TRANSLATE_NOOP("Property", "In place of a frequency. A heavier mass hangs lower and swings slower"));
    const auto damping = row<&Joint::damping>("damping", QT_TRANSLATE_NOOP("Property", "Damping"), kSpring)
                             .since(2)
                             .tip(QT_TRANSLATE_NOOP("Property", "Resists in proportion to the speed of stretching"));
    const auto lower = row<&Joint::lowerLimit>("lowerLimit", QT_TRANSLATE_NOOP("Property", "Lower limit"), kLimits)
                           .switchesOn("enableLimit")
                           .inColumn(3)
                           .tip(QT_TRANSLATE_NOOP("Property", "How far body B may go back"));
    const auto upper = row<&Joint::upperLimit>("upperLimit", QT_TRANSLATE_NOOP("Property", "Upper limit"), kLimits)
                           .switchesOn("enableLimit")
                           .inColumn(3)
                           .tip(QT_TRANSLATE_NOOP("Property", "How far body B may go on"));
    const auto speed = row<&Joint::motorSpeed>("motorSpeed", QT_TRANSLATE_NOOP("Property", "Motor speed"), kMotor)
                           .switchesOn("enableMotor")
                           .inColumn(3)
                           .tip(QT_TRANSLATE_NOOP("Property", "What the motor tries to reach"));
    const auto ratio =
        row<&Joint::ratio>("ratio", QT_TRANSLATE_NOOP("Property", "Ratio"), kAttachment)
            .tip(QT_TRANSLATE_NOOP("Property", "How much the first side moves for one unit of the second"));
    return {
        nameRow<Joint>(kJoint).inColumn(1),
        typeRow<Joint>(kJointTypes, kShownJointTypes).rebuilds(),
        row<&Joint::bodyA>("bodyA", QT_TRANSLATE_NOOP("Property", "Body A"), kJoint)
            .tip(QT_TRANSLATE_NOOP("Property", "A body's name or id, or world"))
            .searchable()
            .inColumn(1)
            .except(Gear)
            .rebuilds(),
        row<&Joint::bodyB>("bodyB", QT_TRANSLATE_NOOP("Property", "Body B"), kJoint)
            .tip(QT_TRANSLATE_NOOP("Property", "A body's name or id, or world"))
            .searchable()
            .inColumn(1)
            .except(Gear)
            .rebuilds(),
        row<&Joint::joint1>("joint1", QT_TRANSLATE_NOOP("Property", "First joint"), kJoint)
            .tip(QT_TRANSLATE_NOOP("Property", "A revolute or prismatic joint"))
            .only(Gear)
            .needed()
            .rebuilds(),
        row<&Joint::joint2>("joint2", QT_TRANSLATE_NOOP("Property", "Second joint"), kJoint)
            .tip(QT_TRANSLATE_NOOP("Property", "A revolute or prismatic joint"))
            .only(Gear)
            .needed()
            .rebuilds(),
        row<&Joint::length>("length", QT_TRANSLATE_NOOP("Property", "Length"), kJoint)
            .tip(QT_TRANSLATE_NOOP("Property", "Of a rod, or of a spring at rest"))
            .inColumn(3)
            .range(0, kFar, Unit::Metre)
            .only(Distance),
        Row(stiffness).range(0, kMaxForce, Unit::NewtonPerMetre).only(Distance, Wheel),
        Row(stiffness)
            .range(0, kMaxForce, Unit::NewtonMetrePerRadian)
            .only(Weld)
            .tip(QT_TRANSLATE_NOOP("Property", "In place of a frequency")),
        Row(damping).range(0, 1e9, Unit::NewtonSecondPerMetre).only(Distance, Wheel),
        Row(damping).range(0, 1e9, Unit::NewtonMetreSecondPerRadian).only(Weld),
        row<&Joint::frequency>("frequency", QT_TRANSLATE_NOOP("Property", "Spring frequency"), kSpring)
            .inColumn(3)
            .range(0, 10'000, Unit::Hertz)
            .only(Distance, Weld, Wheel)
            .tip(QT_TRANSLATE_NOOP("Property",
                                   "In place of a stiffness: the same for any mass. 0 in both is no spring")),
        row<&Joint::dampingRatio>("dampingRatio", QT_TRANSLATE_NOOP("Property", "Damping ratio"), kSpring)
            .inColumn(3)
            .range(0, 1000)
            .only(Distance, Weld, Wheel)
            .tip(QT_TRANSLATE_NOOP("Property", "At 1 the spring settles without swinging. It adds to the damping")),
        row<&Joint::enableLimit>("enableLimit", QT_TRANSLATE_NOOP("Property", "Limit"), kLimits)
            .tip(QT_TRANSLATE_NOOP("Property", "Keeps it between the limits below"))
            .inColumn(3)
            .only(Revolute, Prismatic, Wheel, Distance),
        Row(lower).within(kFar, Unit::Radian).only(Revolute),
        Row(upper).within(kFar, Unit::Radian).only(Revolute),
        Row(lower).within(kFar, Unit::Metre).only(Prismatic, Wheel),
        Row(upper).within(kFar, Unit::Metre).only(Prismatic, Wheel),
        row<&Joint::minLength>("minLength", QT_TRANSLATE_NOOP("Property", "Shortest"), kLimits)
            .tip(QT_TRANSLATE_NOOP("Property", "It cannot be pushed shorter"))
            .switchesOn("enableLimit")
            .range(0, kFar, Unit::Metre)
            .only(Distance),
        row<&Joint::maxLength>("maxLength", QT_TRANSLATE_NOOP("Property", "Longest"), kLimits)
            .tip(QT_TRANSLATE_NOOP("Property", "Without a spring, this makes a rope"))
            .switchesOn("enableLimit")
            .range(0, kFar, Unit::Metre)
            .only(Distance),
        row<&Joint::enableMotor>("enableMotor", QT_TRANSLATE_NOOP("Property", "Motor"), kMotor)
            .tip(QT_TRANSLATE_NOOP("Property", "Drives it at the speed below"))
            .inColumn(3)
            .only(Revolute, Prismatic, Wheel),
        Row(speed)
            .within(kFar, Unit::RadianPerSecond)
            .only(Revolute, Wheel)
            .tip(QT_TRANSLATE_NOOP("Property", "Positive turns counter-clockwise")),
        Row(speed).within(kFar, Unit::MetrePerSecond).only(Prismatic),
        row<&Joint::maxMotorTorque>("maxMotorTorque", QT_TRANSLATE_NOOP("Property", "Motor torque"), kMotor)
            .tip(QT_TRANSLATE_NOOP("Property", "The motor stalls against more than this"))
            .range(0, kMaxForce, Unit::NewtonMetre)
            .only(Revolute, Wheel),
        row<&Joint::maxMotorForce>("maxMotorForce", QT_TRANSLATE_NOOP("Property", "Motor force"), kMotor)
            .tip(QT_TRANSLATE_NOOP("Property", "The motor stalls against more than this"))
            .range(0, kMaxForce, Unit::Newton)
            .only(Prismatic),
        row<&Joint::forwardKey>("forwardKey", QT_TRANSLATE_NOOP("Property", "Forward key"), kMotor)
            .switchesOn("enableMotor")
            .keyName()
            .only(Revolute, Prismatic, Wheel)
            .tip(QT_TRANSLATE_NOOP("Property", "A motor with a key runs only while the key is held")),
        row<&Joint::reverseKey>("reverseKey", QT_TRANSLATE_NOOP("Property", "Reverse key"), kMotor)
            .tip(QT_TRANSLATE_NOOP("Property", "Runs the motor backwards while it is held"))
            .switchesOn("enableMotor")
            .keyName()
            .only(Revolute, Prismatic, Wheel),
        row<&Joint::brakeWhenIdle>("brakeWhenIdle", QT_TRANSLATE_NOOP("Property", "Brake when idle"), kMotor)
            .only(Revolute, Prismatic, Wheel)
            .tip(QT_TRANSLATE_NOOP("Property", "Holds still while neither key is held, in place of coasting")),
        Row(ratio).range(0.001, 1000).only(Pulley),
        Row(ratio).within(1000).notBelow(0.001).notZero().only(Gear).rebuilds(),
        row<&Joint::lengthA>("lengthA", QT_TRANSLATE_NOOP("Property", "Length A"), kAttachment)
            .tip(QT_TRANSLATE_NOOP("Property", "Of the rope on that side, at the start"))
            .range(0, kFar, Unit::Metre)
            .only(Pulley),
        row<&Joint::lengthB>("lengthB", QT_TRANSLATE_NOOP("Property", "Length B"), kAttachment)
            .tip(QT_TRANSLATE_NOOP("Property", "Of the rope on that side, at the start"))
            .range(0, kFar, Unit::Metre)
            .only(Pulley),
        row<&Joint::groundAnchorA>("groundAnchorA", QT_TRANSLATE_NOOP("Property", "Pulley A"), kAttachment)
            .tip(QT_TRANSLATE_NOOP("Property", "Where body A's wheel is in the world"))
            .within(kFar, Unit::Metre)
            .only(Pulley)
            .needed(),
        row<&Joint::groundAnchorB>("groundAnchorB", QT_TRANSLATE_NOOP("Property", "Pulley B"), kAttachment)
            .tip(QT_TRANSLATE_NOOP("Property", "Where body B's wheel is in the world"))
            .within(kFar, Unit::Metre)
            .only(Pulley)
            .needed(),
        row<&Joint::maxForce>("maxForce", QT_TRANSLATE_NOOP("Property", "Greatest force"), kAttachment)
            .tip(QT_TRANSLATE_NOOP("Property", "It gives way to more than this"))
            .range(0, kMaxForce, Unit::Newton)
            .only(Friction, Motor),
        row<&Joint::maxTorque>("maxTorque", QT_TRANSLATE_NOOP("Property", "Greatest torque"), kAttachment)
            .tip(QT_TRANSLATE_NOOP("Property", "It gives way to more than this"))
            .range(0, kMaxForce, Unit::NewtonMetre)
            .only(Friction, Motor),
        row<&Joint::linearOffset>("linearOffset", QT_TRANSLATE_NOOP("Property", "Target position"), kAttachment)
            .tip(QT_TRANSLATE_NOOP("Property", "The place that it steers body B to, in body A's frame"))
            .within(kFar, Unit::Metre)
            .only(Motor),
        row<&Joint::angularOffset>("angularOffset", QT_TRANSLATE_NOOP("Property", "Target angle"), kAttachment)
            .tip(QT_TRANSLATE_NOOP("Property", "The angle that it steers body B to, from body A's"))
            .within(kFar, Unit::Radian)
            .only(Motor),
        row<&Joint::correctionFactor>("correctionFactor", QT_TRANSLATE_NOOP("Property", "Correction"), kAttachment)
            .tip(QT_TRANSLATE_NOOP("Property", "The share of the way that it tries to go in each step"))
            .range(0, 1)
            .only(Motor),
        row<&Joint::anchorA>("anchorA", QT_TRANSLATE_NOOP("Property", "Anchor A"), kAttachment)
            .tip(QT_TRANSLATE_NOOP("Property", "From body A's origin"))
            .within(kFar, Unit::Metre)
            .except(Gear, Motor)
            .rebuilds(),
        row<&Joint::anchorB>("anchorB", QT_TRANSLATE_NOOP("Property", "Anchor B"), kAttachment)
            .tip(QT_TRANSLATE_NOOP("Property", "From body B's origin"))
            .within(kFar, Unit::Metre)
            .except(Gear, Motor)
            .rebuilds(),
        row<&Joint::axis>("axis", QT_TRANSLATE_NOOP("Property", "Axis"), kAttachment)
            .tip(QT_TRANSLATE_NOOP("Property", "The direction of travel, in body A's frame"))
            .within(kFar)
            .notZero()
            .only(Prismatic, Wheel)
            .rebuilds(),
        row<&Joint::referenceAngle>("referenceAngle", QT_TRANSLATE_NOOP("Property", "Rest angle"), kAttachment)
            .tip(QT_TRANSLATE_NOOP("Property", "B's angle less A's at which the joint reads 0"))
            .within(kFar, Unit::Radian)
            .only(Revolute, Prismatic, Weld)
            .rebuilds(),
        row<&Joint::breakForce>("breakForce", QT_TRANSLATE_NOOP("Property", "Breaks at"), kAttachment)
            .range(0, kMaxForce, Unit::Newton)
            .tip(QT_TRANSLATE_NOOP("Property", "Leave it empty for a joint that never breaks")),
        row<&Joint::collideConnected>("collideConnected", QT_TRANSLATE_NOOP("Property", "Bodies collide"), kAttachment)
            .tip(QT_TRANSLATE_NOOP("Property", "Whether its two bodies hit each other"))
            .rebuilds(),
    };
}

Problems Traits<Joint>::problems(const Joint& joint, const Scene& scene) {
    if (joint.type == JointType::Gear)
        return problemsOfGear(joint, scene);
    Problems problems;
    if (joint.bodyA == joint.bodyB)
        problems.push_back({"bodyB", QObject::tr("a joint needs two different bodies, or a body and the world")});
    if (joint.lowerLimit > joint.upperLimit && findProperty(joint, "lowerLimit"))
        problems.push_back({"lowerLimit", QObject::tr("the lower limit must not be above the upper limit")});
    if (joint.type == JointType::Distance && joint.minLength > joint.maxLength)
        problems.push_back({"minLength", QObject::tr("the shortest length must not be above the longest")});
    if (joint.stiffness > 0 && joint.frequency > 0 && findProperty(joint, "stiffness"))
        problems.push_back({"stiffness", QObject::tr("a spring has a stiffness or a frequency, not both")});
    return problems;
}

} // namespace topple
