#include "model/physics/solver/link.h"

namespace topple::solver {
namespace {

/// Measures between two anchors.
class Gauge {
public:
    Gauge(const Link::Ends& ends, const Movers& movers, Vec2 anchorA, Vec2 anchorB)
        : ends_(ends), a_(movers[ends.a]), b_(movers[ends.b]), armA_(a_.armTo(anchorA)), armB_(b_.armTo(anchorB)),
          gap_(b_.center + armB_ - a_.center - armA_) {}
    Gauge(const Link::Ends& ends, const Movers& movers)
        : Gauge(ends, movers, ends.joint->anchorA, ends.joint->anchorB) {}

    Vec gap() const { return gap_; }
    Vec sliding() const { return b_.velocity + armB_.left() * b_.spin - a_.velocity - armA_.left() * a_.spin; }
    Vec axis() const { return a_.turn * Vec::of(ends_.joint->axis).unit(); }

    Row angle(double rest) const {
        return {.error = b_.angle - a_.angle - rest, .allTerms = {{{ends_.b, {}, 1, 0}, {ends_.a, {}, -1, 0}}}};
    }
    /// In a direction that is fixed in the world.
    Row along(Vec direction) const { return between(direction, armA_); }
    /// In one that turns with body A.
    Row alongAxis(Vec direction) const { return between(direction, armA_ + gap_); }
    Row length() const {
        Row row = along(gap_.unit());
        row.bend = bendOf(row.error);
        row.tension = -1;
        return row;
    }
    /// The rope that is to spare.
    Row slackOfPulley() const {
        const Joint& joint = *ends_.joint;
        const Vec upA = Vec::of(joint.groundAnchorA) - a_.center - armA_;
        const Vec upB = Vec::of(joint.groundAnchorB) - b_.center - armB_;
        return {.kind = Row::Kind::Limit,
                .error = joint.lengthA - upA.length() + joint.ratio * (joint.lengthB - upB.length()),
                .bend = std::max(bendOf(upA.length()), joint.ratio * bendOf(upB.length())),
                .tension = 1,
                .allTerms = {termOf(ends_.b, upB.unit() * joint.ratio, armB_), termOf(ends_.a, upA.unit(), armA_)}};
    }

private:
    static double bendOf(double length) { return 1 / std::max(length, 1e-4); }
    static Row::Term termOf(MoverIndex mover, Vec direction, Vec arm) {
        return {mover, direction, arm.cross(direction), arm.length()};
    }
    Row between(Vec direction, Vec armA) const {
        return {.error = gap_.dot(direction),
                .allTerms = {termOf(ends_.b, direction, armB_), termOf(ends_.a, -direction, armA)}};
    }

    const Link::Ends& ends_;
    const Mover& a_;
    const Mover& b_;
    Vec armA_;
    Vec armB_;
    Vec gap_;
};

Row scaled(Row row, double factor) {
    row.error *= factor;
    row.tension *= factor;
    for (Row::Term& term : std::span(row.allTerms).first(row.termCount))
        term = {term.mover, term.linear * factor, term.angular * factor, term.lever * std::abs(factor)};
    return row;
}

class RowWriter {
public:
    RowWriter(Link& link, const Movers& movers, std::vector<Row>& rows) : link_(link), movers_(movers), rows_(rows) {}

    void write() {
        if (!link_.joint)
            return writeHand();
        const Joint& joint = *link_.joint;
        switch (joint.type) {
        case JointType::Revolute: return writeHinge(joint, Gauge(link_.ends[0], movers_));
        case JointType::Prismatic:
        case JointType::Wheel: return writeSlider(joint, Gauge(link_.ends[0], movers_));
        case JointType::Distance: return writeRod(joint, Gauge(link_.ends[0], movers_));
        case JointType::Weld: return writeWeld(joint, Gauge(link_.ends[0], movers_));
        case JointType::Pulley: return rows_.push_back(Gauge(link_.ends[0], movers_).slackOfPulley());
        case JointType::Gear: return writeGear(joint);
        case JointType::Friction: return writeTowing(joint, Gauge(link_.ends[0], movers_), 0);
        case JointType::Motor:
            return writeTowing(joint, Gauge(link_.ends[0], movers_, joint.linearOffset, {}), link_.correctionRate);
        }
    }

private:
    Row& add(const Row& row, Row::Kind kind = Row::Kind::Lock, double rest = 0) {
        Row& added = rows_.emplace_back(row);
        added.kind = kind;
        added.error -= rest;
        return added;
    }
    void addPin(const Gauge& gauge) {
        add(gauge.along({1, 0}));
        add(gauge.along({0, 1}));
    }
    void addLimits(const Row& row, double lower, double upper) {
        add(row, lower == upper ? Row::Kind::Lock : Row::Kind::Limit, lower);
        if (lower < upper)
            add(scaled(row, -1), Row::Kind::Limit, -upper);
    }
    void addDrive(const Row& row, double speed, double maxForce) {
        Row& added = add(row, Row::Kind::Drive);
        added.speed = speed;
        added.maxForce = maxForce;
    }
    void addMotor(const Row& row, double maxForce) {
        if (link_.joint->enableMotor)
            addDrive(row, link_.drive.speed, link_.drive.isOn ? maxForce : 0);
    }
    void addSpring(const Row& row, double rest = 0) { add(row, Row::Kind::Spring, rest).spring = link_.spring; }

    void writeHinge(const Joint& joint, const Gauge& gauge) {
        addPin(gauge);
        addMotor(gauge.angle(0), joint.maxMotorTorque);
        if (joint.enableLimit)
            addLimits(gauge.angle(joint.referenceAngle), joint.lowerLimit, joint.upperLimit);
    }

    void writeSlider(const Joint& joint, const Gauge& gauge) {
        const Vec axis = gauge.axis();
        const Row travel = gauge.alongAxis(axis);
        add(gauge.alongAxis(axis.left()));
        if (joint.type == JointType::Prismatic) {
            add(gauge.angle(joint.referenceAngle));
            addMotor(travel, joint.maxMotorForce);
        } else {
            addSpring(travel);
            addMotor(gauge.angle(0), joint.maxMotorTorque);
        }
        if (joint.enableLimit)
            addLimits(travel, joint.lowerLimit, joint.upperLimit);
    }

    void writeRod(const Joint& joint, const Gauge& gauge) {
        const bool isRigid = !joint.enableLimit && !joint.isSpring();
        if ((isRigid && joint.length == 0) || (joint.enableLimit && joint.maxLength == 0))
            return addPin(gauge);
        const Row length = gauge.length();
        if (isRigid)
            add(length, Row::Kind::Lock, joint.length);
        if (joint.isSpring())
            addSpring(length, joint.length);
        if (joint.enableLimit && joint.minLength == 0)
            add(scaled(length, -1), Row::Kind::Limit, -joint.maxLength);
        else if (joint.enableLimit)
            addLimits(length, joint.minLength, joint.maxLength);
    }

    void writeWeld(const Joint& joint, const Gauge& gauge) {
        addPin(gauge);
        if (link_.spring.stiffness > 0)
            addSpring(gauge.angle(joint.referenceAngle));
        else
            add(gauge.angle(joint.referenceAngle));
    }

    void writeGear(const Joint& gear) {
        const auto coordinateOf = [this](const Link::Ends& ends) {
            const Gauge gauge(ends, movers_);
            return ends.joint->type == JointType::Revolute ? gauge.angle(ends.joint->referenceAngle)
                                                           : gauge.alongAxis(gauge.axis());
        };
        Row row = coordinateOf(link_.ends[0]);
        const Row second = scaled(coordinateOf(link_.ends[1]), gear.ratio);
        std::ranges::copy(second.terms(), row.allTerms.begin() + 2);
        row.termCount = 4;
        row.error += second.error;
        link_.phase = link_.phase.value_or(row.error);
        add(row, Row::Kind::Lock, *link_.phase);
    }

    /// Towards rest, or towards the target at that rate. The greatest force is the same in every direction.
    void writeTowing(const Joint& joint, const Gauge& gauge, double rate) {
        constexpr double kCreep = 1e-4; // m/s
        const Vec wanted = gauge.gap() * -rate;
        const Vec slip = gauge.sliding() - wanted;
        const bool slips = slip.length() > kCreep;
        const Vec held = link_.load.force.unit();
        const Vec direction = slips ? -slip.unit() : held == Vec{} ? Vec{1, 0} : held;
        addDrive(gauge.along(direction), wanted.dot(direction), joint.maxForce);
        addDrive(gauge.along(direction.left()), wanted.dot(direction.left()),
                 slips && link_.forces[0] > 0.999 * joint.maxForce ? 0 : joint.maxForce);
        const Row angle = gauge.angle(joint.angularOffset);
        addDrive(angle, -rate * angle.error, joint.maxTorque);
    }

    void writeHand() {
        const Gauge gauge(link_.ends[0], movers_, link_.hand.target, link_.hand.anchor);
        for (const Vec direction : {Vec{1, 0}, Vec{0, 1}}) {
            addSpring(gauge.along(direction));
            rows_.back().maxForce = Grip(link_.hand.load).maxForce;
        }
    }

    Link& link_;
    const Movers& movers_;
    std::vector<Row>& rows_;
};

} // namespace

void measure(Link& link, const Movers& movers, std::vector<Row>& rows) {
    RowWriter(link, movers, rows).write();
}

} // namespace topple::solver
