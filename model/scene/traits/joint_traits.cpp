#include "model/scene/items/joint.h"

#include "model/core/text.h"
#include "model/scene/items/property_rows.h"
#include "model/scene/scene.h"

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
                {key, fmt::format("a gear links revolute or prismatic joints, but joint {} is of type {}", number(id),
                                  typeNameOf(*joint))});
    }
    if (gear.joint1 == gear.joint2)
        problems.push_back({"joint2", "a gear needs two different joints"});
    return problems;
}

} // namespace

std::vector<Property<Joint>> Traits<Joint>::properties() {
    using namespace rows;
    using enum JointType;
    constexpr Section kJoint{"Joint", 1};
    constexpr Section kSpring{"Spring", 2};
    constexpr Section kConnects{"Connects", 5};
    constexpr Section kMotor{"Motor", 3};
    constexpr Section kLimits{"Limits", 4};
    constexpr Section kAttachment{"Attachment", 6, true};
    // These stand twice, for types in which they differ in unit or range.
    const auto stiffness = row<&Joint::stiffness>("stiffness", "Stiffness", kSpring)
                               .since(2)
                               .inColumn(3)
                               .tip("In place of a frequency. A heavier mass hangs lower and swings slower");
    const auto damping = row<&Joint::damping>("damping", "Damping", kSpring)
                             .since(2)
                             .tip("Resists in proportion to the speed of stretching");
    const auto lower = row<&Joint::lowerLimit>("lowerLimit", "Lower limit", kLimits)
                           .switchesOn("enableLimit")
                           .inColumn(3)
                           .tip("How far body B may go back");
    const auto upper = row<&Joint::upperLimit>("upperLimit", "Upper limit", kLimits)
                           .switchesOn("enableLimit")
                           .inColumn(3)
                           .tip("How far body B may go on");
    const auto speed = row<&Joint::motorSpeed>("motorSpeed", "Motor speed", kMotor)
                           .switchesOn("enableMotor")
                           .inColumn(3)
                           .tip("What the motor tries to reach");
    const auto ratio = row<&Joint::ratio>("ratio", "Ratio", kJoint)
                           .first()
                           .tip("How much the first side moves for one unit of the second");
    // Each of these declares what a pair of properties has in common.
    const auto body = [](Row<Joint> row) {
        return row.tip("A body's name or id, or world").searchable().inColumn(1).except(Gear).rebuilds();
    };
    const auto geared = [](Row<Joint> row) {
        return row.tip("A revolute or prismatic joint").only(Gear).needed().rebuilds();
    };
    const auto extent = [](Row<Joint> row) {
        return row.switchesOn("enableLimit").range(0, kFar, Unit::Metre).only(Distance);
    };
    const auto stall = [](Row<Joint> row, Unit unit) {
        return row.tip("The motor stalls against more than this").range(0, kMaxForce, unit);
    };
    const auto key = [](Row<Joint> row) {
        return row.switchesOn("enableMotor").keyName().only(Revolute, Prismatic, Wheel);
    };
    const auto rope = [](Row<Joint> row) {
        return row.tip("Of the rope on that side, at the start").range(0, kFar, Unit::Metre).only(Pulley);
    };
    const auto wheel = [](Row<Joint> row) { return row.within(kFar, Unit::Metre).only(Pulley).needed(); };
    const auto strength = [](Row<Joint> row, Unit unit) {
        return row.tip("It gives way to more than this").range(0, kMaxForce, unit).only(Friction, Motor);
    };
    const auto anchor = [](Row<Joint> row) { return row.within(kFar, Unit::Metre).except(Gear, Motor).rebuilds(); };
    return {
        nameRow<Joint>(kJoint).last().inColumn(1),
        typeRow<Joint>(kJointTypes, kShownJointTypes).rebuilds(),
        body(row<&Joint::bodyA>("bodyA", "Body A", kConnects)),
        body(row<&Joint::bodyB>("bodyB", "Body B", kConnects)),
        geared(row<&Joint::joint1>("joint1", "First joint", kConnects)),
        geared(row<&Joint::joint2>("joint2", "Second joint", kConnects)),
        row<&Joint::length>("length", "Length", kJoint)
            .first()
            .tip("Of a rod, or of a spring at rest")
            .inColumn(3)
            .range(0, kFar, Unit::Metre)
            .only(Distance),
        Row(stiffness).range(0, kMaxForce, Unit::NewtonPerMetre).only(Distance, Wheel),
        Row(stiffness).range(0, kMaxForce, Unit::NewtonMetrePerRadian).only(Weld).tip("In place of a frequency"),
        Row(damping).range(0, 1e9, Unit::NewtonSecondPerMetre).only(Distance, Wheel),
        Row(damping).range(0, 1e9, Unit::NewtonMetreSecondPerRadian).only(Weld),
        row<&Joint::frequency>("frequency", "Spring frequency", kSpring)
            .inColumn(3)
            .range(0, 10'000, Unit::Hertz)
            .only(Distance, Weld, Wheel)
            .tip("In place of a stiffness: the same for any mass. 0 in both is no spring"),
        row<&Joint::dampingRatio>("dampingRatio", "Damping ratio", kSpring)
            .inColumn(3)
            .range(0, 1000)
            .only(Distance, Weld, Wheel)
            .tip("At 1 the spring settles without swinging. It adds to the damping"),
        row<&Joint::enableLimit>("enableLimit", "Limit", kLimits)
            .tip("Keeps it between the limits below")
            .inColumn(3)
            .only(Revolute, Prismatic, Wheel, Distance),
        Row(lower).within(kFar, Unit::Radian).only(Revolute),
        Row(upper).within(kFar, Unit::Radian).only(Revolute),
        Row(lower).within(kFar, Unit::Metre).only(Prismatic, Wheel),
        Row(upper).within(kFar, Unit::Metre).only(Prismatic, Wheel),
        extent(row<&Joint::minLength>("minLength", "Shortest", kLimits)).tip("It cannot be pushed shorter"),
        extent(row<&Joint::maxLength>("maxLength", "Longest", kLimits)).tip("Without a spring, this makes a rope"),
        row<&Joint::enableMotor>("enableMotor", "Motor", kMotor)
            .tip("Drives it at the speed below")
            .inColumn(3)
            .only(Revolute, Prismatic, Wheel),
        Row(speed).within(kFar, Unit::RadianPerSecond).only(Revolute, Wheel).tip("Positive turns counter-clockwise"),
        Row(speed).within(kFar, Unit::MetrePerSecond).only(Prismatic),
        row<&Joint::speedFormula>("speedFormula", "Speed by formula (rad/s or m/s)", kMotor)
            .only(Revolute, Prismatic, Wheel)
            .formula()
            .switchesOn("enableMotor"),
        stall(row<&Joint::maxMotorTorque>("maxMotorTorque", "Motor torque", kMotor), Unit::NewtonMetre)
            .only(Revolute, Wheel),
        stall(row<&Joint::maxMotorForce>("maxMotorForce", "Motor force", kMotor), Unit::Newton).only(Prismatic),
        key(row<&Joint::forwardKey>("forwardKey", "Forward key", kMotor))
            .tip("A motor with a key runs only while the key is held"),
        key(row<&Joint::reverseKey>("reverseKey", "Reverse key", kMotor))
            .tip("Runs the motor backwards while it is held"),
        row<&Joint::brakeWhenIdle>("brakeWhenIdle", "Brake when idle", kMotor)
            .only(Revolute, Prismatic, Wheel)
            .tip("Holds still while neither key is held, in place of coasting"),
        row<&Joint::windRadius>("windRadius", "Wound at radius", kJoint)
            .since(3)
            .within(kMaxSize, Unit::Metre)
            .only(Distance)
            .rebuilds()
            .tip("The string leaves body A this far from its anchor. The sign chooses the side"),
        Row(ratio).range(0.001, 1000).only(Pulley),
        Row(ratio).within(1000).notBelow(0.001).notZero().only(Gear).rebuilds(),
        rope(row<&Joint::lengthA>("lengthA", "Length A", kAttachment)),
        rope(row<&Joint::lengthB>("lengthB", "Length B", kAttachment)),
        wheel(row<&Joint::groundAnchorA>("groundAnchorA", "Pulley A", kAttachment))
            .tip("Where body A's wheel is in the world"),
        wheel(row<&Joint::groundAnchorB>("groundAnchorB", "Pulley B", kAttachment))
            .tip("Where body B's wheel is in the world"),
        strength(row<&Joint::maxForce>("maxForce", "Greatest force", kJoint).first(), Unit::Newton),
        strength(row<&Joint::maxTorque>("maxTorque", "Greatest torque", kJoint).first(), Unit::NewtonMetre),
        row<&Joint::linearOffset>("linearOffset", "Target position", kJoint)
            .first()
            .tip("The place that it steers body B to, in body A's frame")
            .within(kFar, Unit::Metre)
            .only(Motor),
        row<&Joint::angularOffset>("angularOffset", "Target angle", kJoint)
            .first()
            .tip("The angle that it steers body B to, from body A's")
            .within(kFar, Unit::Radian)
            .only(Motor),
        row<&Joint::correctionFactor>("correctionFactor", "Correction", kAttachment)
            .tip("The share of the way that it tries to go in each step")
            .range(0, 1)
            .only(Motor),
        anchor(row<&Joint::anchorA>("anchorA", "Anchor A", kAttachment)).tip("From body A's origin"),
        anchor(row<&Joint::anchorB>("anchorB", "Anchor B", kAttachment)).tip("From body B's origin"),
        row<&Joint::axis>("axis", "Axis", kAttachment)
            .tip("The direction of travel, in body A's frame")
            .within(kFar)
            .notZero()
            .only(Prismatic, Wheel)
            .rebuilds(),
        row<&Joint::referenceAngle>("referenceAngle", "Rest angle", kAttachment)
            .tip("B's angle less A's at which the joint reads 0")
            .within(kFar, Unit::Radian)
            .only(Revolute, Prismatic, Weld)
            .rebuilds(),
        row<&Joint::breakForce>("breakForce", "Breaks at", kAttachment)
            .range(0, kMaxForce, Unit::Newton)
            .tip("Leave it empty for a joint that never breaks"),
        row<&Joint::collideConnected>("collideConnected", "Bodies collide", kAttachment)
            .tip("Whether its two bodies hit each other")
            .rebuilds(),
    };
}

Problems Traits<Joint>::problems(const Joint& joint, const Scene& scene) {
    if (joint.type == JointType::Gear)
        return problemsOfGear(joint, scene);
    Problems problems;
    if (joint.bodyA == joint.bodyB)
        problems.push_back({"bodyB", "a joint needs two different bodies, or a body and the world"});
    if (joint.lowerLimit > joint.upperLimit && findProperty(joint, "lowerLimit"))
        problems.push_back({"lowerLimit", "the lower limit must not be above the upper limit"});
    if (joint.type == JointType::Distance && joint.minLength > joint.maxLength)
        problems.push_back({"minLength", "the shortest length must not be above the longest"});
    if (joint.isWound() && (joint.isSpring() || !joint.enableLimit))
        problems.push_back({"windRadius", "only a string can be wound: it needs enableLimit, and no spring"});
    if (joint.stiffness > 0 && joint.frequency > 0 && findProperty(joint, "stiffness"))
        problems.push_back({"stiffness", "a spring has a stiffness or a frequency, not both"});
    return problems;
}

} // namespace topple
