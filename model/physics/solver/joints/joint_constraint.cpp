// Each joint is a few scalar rows. With the anchors' lever arms rA and rB, and d = xB + rB - xA - rA, the rows and
// their Jacobians over (vA, ωA, vB, ωB) are:
//
//   angle                   C = θB - θA - θ₀                   J = [0, -1, 0, 1]
//   along a fixed u         C = d·u                            J = [-u, -rA × u, u, rB × u]
//   along A's axis u        C = d·u                            J = [-u, -(rA + d) × u, u, rB × u]
//   length                  C = |d| - L                        as along u = d/|d|
//   pulley of ratio k       C = LA - |a| + k (LB - |b|) ≥ 0    J = [ua, rA × ua, k ub, k rB × ub]
//   string wound at r       see winding.cpp                    as along the string, with rA leading to the rim
//   gear of ratio k         C = C₁ + k C₂ - C₀                 J = J₁ + k J₂
//
// Here a and b lead from the anchors to the pulley's wheels, along ua and ub. A row is an equality, a limit, a motor or
// a spring. joint_island.cpp sets it up, and row_solver.cpp solves it.

#include "model/physics/solver/joints/joint_constraint.h"

#include "model/physics/common/tuning.h"
#include "model/scene/items/winding.h"

namespace topple::solver {
namespace {

/// Makes the rows between two anchors.
class AnchorPair {
public:
    AnchorPair(const JointConstraint::Ends& ends, const SolverBodies& bodies, Vec2 anchorA, Vec2 anchorB)
        : ends_(ends), a_(bodies[ends.localA]), b_(bodies[ends.localB]), armA_(a_.armTo(anchorA)),
          armB_(b_.armTo(anchorB)), offset_(b_.center + armB_ - a_.center - armA_) {}
    AnchorPair(const JointConstraint::Ends& ends, const SolverBodies& bodies)
        : AnchorPair(ends, bodies, ends.joint->anchorA, ends.joint->anchorB) {}

    Vec offset() const { return offset_; }
    Vec relativeVelocity() const { return b_.velocityAt(armB_) - a_.velocityAt(armA_); }
    Vec axis() const { return a_.rotation * Vec::of(ends_.joint->axis).unit(); }

    ConstraintRow angle(double rest) const {
        return {.error = b_.angle - a_.angle - rest,
                .jacobian = {{{ends_.localB, {}, 1, 0}, {ends_.localA, {}, -1, 0}}}};
    }
    /// The row along a direction that is fixed in the world.
    ConstraintRow along(Vec direction) const { return between(direction, armA_); }
    /// The row along a direction that turns with body A.
    ConstraintRow alongAxis(Vec direction) const { return between(direction, armA_ + offset_); }
    ConstraintRow length() const {
        ConstraintRow row = along(offset_.unit());
        row.curvature = curvatureOf(row.error);
        row.tension = -1;
        return row;
    }
    /// The row whose error is how far a wound string is stretched.
    ConstraintRow stretchOfWinding() const {
        const Joint& joint = *ends_.joint;
        const auto startOf = [](BodyId id, const SolverBody& body) {
            return id == kWorld ? Motion() : body.design->start;
        };
        const Winding winding(joint, startOf(joint.bodyA, a_), startOf(joint.bodyB, b_), a_.angle,
                              {offset_.x, offset_.y});
        const Vec direction{winding.direction[0], winding.direction[1]};
        ConstraintRow row = between(direction, armA_ + direction.perp() * joint.windRadius);
        row.error = winding.stretch;
        row.curvature = curvatureOf(winding.freeLength);
        row.tension = -1;
        return row;
    }

    /// The row whose error is the rope's slack.
    ConstraintRow slackOfPulley() const {
        const Joint& joint = *ends_.joint;
        const Vec upA = Vec::of(joint.groundAnchorA) - a_.center - armA_;
        const Vec upB = Vec::of(joint.groundAnchorB) - b_.center - armB_;
        return {.kind = ConstraintRow::Kind::Limit,
                .error = joint.lengthA - upA.length() + joint.ratio * (joint.lengthB - upB.length()),
                .curvature = std::max(curvatureOf(upA.length()), joint.ratio * curvatureOf(upB.length())),
                .tension = 1,
                .jacobian = {blockOf(ends_.localB, upB.unit() * joint.ratio, armB_),
                             blockOf(ends_.localA, upA.unit(), armA_)}};
    }

private:
    static double curvatureOf(double length) { return 1 / std::max(length, tuning::kMinRodLength); }
    static ConstraintRow::JacobianBlock blockOf(BodyIndex body, Vec direction, Vec arm) {
        return {body, direction, arm.cross(direction), arm.length()};
    }
    ConstraintRow between(Vec direction, Vec armA) const {
        return {.error = offset_.dot(direction),
                .jacobian = {blockOf(ends_.localB, direction, armB_), blockOf(ends_.localA, -direction, armA)}};
    }

    const JointConstraint::Ends& ends_;
    const SolverBody& a_;
    const SolverBody& b_;
    Vec armA_;
    Vec armB_;
    Vec offset_;
};

ConstraintRow scaled(ConstraintRow row, double factor) {
    row.error *= factor;
    row.tension *= factor;
    for (ConstraintRow::JacobianBlock& block : std::span(row.jacobian).first(row.blockCount))
        block = {block.body, block.linear * factor, block.angular * factor, block.armLength * std::abs(factor)};
    return row;
}

class RowWriter {
public:
    RowWriter(JointConstraint& constraint, const SolverBodies& bodies, std::vector<ConstraintRow>& rows)
        : constraint_(constraint), bodies_(bodies), rows_(rows) {}

    void write() {
        if (!constraint_.joint)
            return writeHand();
        const Joint& joint = *constraint_.joint;
        switch (joint.type) {
        case JointType::Revolute: return writeRevolute(joint, AnchorPair(constraint_.ends[0], bodies_));
        case JointType::Prismatic:
        case JointType::Wheel: return writePrismaticOrWheel(joint, AnchorPair(constraint_.ends[0], bodies_));
        case JointType::Distance: return writeDistance(joint, AnchorPair(constraint_.ends[0], bodies_));
        case JointType::Weld: return writeWeld(joint, AnchorPair(constraint_.ends[0], bodies_));
        case JointType::Pulley: return rows_.push_back(AnchorPair(constraint_.ends[0], bodies_).slackOfPulley());
        case JointType::Gear: return writeGear(joint);
        case JointType::Friction: return writeFrictionOrMotor(joint, AnchorPair(constraint_.ends[0], bodies_), 0);
        case JointType::Motor:
            return writeFrictionOrMotor(joint, AnchorPair(constraint_.ends[0], bodies_, joint.linearOffset, {}),
                                        constraint_.correctionRate);
        }
    }

private:
    ConstraintRow& add(const ConstraintRow& row, ConstraintRow::Kind kind = ConstraintRow::Kind::Equality,
                       double rest = 0) {
        ConstraintRow& added = rows_.emplace_back(row);
        added.kind = kind;
        added.error -= rest;
        return added;
    }
    void addPointRows(const AnchorPair& anchors) {
        add(anchors.along({1, 0}));
        add(anchors.along({0, 1}));
    }
    void addLimits(const ConstraintRow& row, double lower, double upper) {
        add(row, lower == upper ? ConstraintRow::Kind::Equality : ConstraintRow::Kind::Limit, lower);
        if (lower < upper)
            add(scaled(row, -1), ConstraintRow::Kind::Limit, -upper);
    }
    void addMotorRow(const ConstraintRow& row, double speed, double maxForce) {
        ConstraintRow& added = add(row, ConstraintRow::Kind::Motor);
        added.speed = speed;
        added.maxForce = maxForce;
    }
    void addMotor(const ConstraintRow& row, double maxForce) {
        if (constraint_.joint->enableMotor)
            addMotorRow(row, constraint_.drive.speed, constraint_.drive.isOn ? maxForce : 0);
    }
    void addSpring(const ConstraintRow& row, double rest = 0) {
        add(row, ConstraintRow::Kind::Spring, rest).spring = constraint_.spring;
    }

    void writeRevolute(const Joint& joint, const AnchorPair& anchors) {
        addPointRows(anchors);
        addMotor(anchors.angle(0), joint.maxMotorTorque);
        if (joint.enableLimit)
            addLimits(anchors.angle(joint.referenceAngle), joint.lowerLimit, joint.upperLimit);
    }

    void writePrismaticOrWheel(const Joint& joint, const AnchorPair& anchors) {
        const Vec axis = anchors.axis();
        const ConstraintRow travel = anchors.alongAxis(axis);
        add(anchors.alongAxis(axis.perp()));
        if (joint.type == JointType::Prismatic) {
            add(anchors.angle(joint.referenceAngle));
            addMotor(travel, joint.maxMotorForce);
        } else {
            addSpring(travel);
            addMotor(anchors.angle(0), joint.maxMotorTorque);
        }
        if (joint.enableLimit)
            addLimits(travel, joint.lowerLimit, joint.upperLimit);
    }

    void writeDistance(const Joint& joint, const AnchorPair& anchors) {
        if (joint.isWound())
            return void(add(scaled(anchors.stretchOfWinding(), -1), ConstraintRow::Kind::Limit));
        const bool isRigid = !joint.enableLimit && !joint.isSpring();
        if ((isRigid && joint.length == 0) || (joint.enableLimit && joint.maxLength == 0))
            return addPointRows(anchors);
        const ConstraintRow length = anchors.length();
        if (isRigid)
            add(length, ConstraintRow::Kind::Equality, joint.length);
        if (joint.isSpring())
            addSpring(length, joint.length);
        if (joint.enableLimit && joint.minLength == 0)
            add(scaled(length, -1), ConstraintRow::Kind::Limit, -joint.maxLength);
        else if (joint.enableLimit)
            addLimits(length, joint.minLength, joint.maxLength);
    }

    void writeWeld(const Joint& joint, const AnchorPair& anchors) {
        addPointRows(anchors);
        if (constraint_.spring.stiffness > 0)
            addSpring(anchors.angle(joint.referenceAngle));
        else
            add(anchors.angle(joint.referenceAngle));
    }

    void writeGear(const Joint& gear) {
        const auto coordinateOf = [this](const JointConstraint::Ends& ends) {
            const AnchorPair anchors(ends, bodies_);
            return ends.joint->type == JointType::Revolute ? anchors.angle(ends.joint->referenceAngle)
                                                           : anchors.alongAxis(anchors.axis());
        };
        ConstraintRow row = coordinateOf(constraint_.ends[0]);
        const ConstraintRow second = scaled(coordinateOf(constraint_.ends[1]), gear.ratio);
        std::ranges::copy(second.blocks(), row.jacobian.begin() + 2);
        row.blockCount = 4;
        row.error += second.error;
        constraint_.gearPhase = constraint_.gearPhase.value_or(row.error);
        add(row, ConstraintRow::Kind::Equality, *constraint_.gearPhase);
    }

    /// Writes a friction joint, or a motor joint that closes its error at that rate. The first row lies along the slip,
    /// so that the greatest force is the same in every direction.
    void writeFrictionOrMotor(const Joint& joint, const AnchorPair& anchors, double rate) {
        const Vec wanted = anchors.offset() * -rate;
        const Vec slip = anchors.relativeVelocity() - wanted;
        const bool slips = slip.length() > tuning::kStickSpeed;
        const Vec held = constraint_.load.force.unit();
        const Vec direction = slips ? -slip.unit() : held == Vec{} ? Vec{1, 0} : held;
        addMotorRow(anchors.along(direction), wanted.dot(direction), joint.maxForce);
        addMotorRow(anchors.along(direction.perp()), wanted.dot(direction.perp()),
                    slips && constraint_.forces[0] > tuning::kSaturation * joint.maxForce ? 0 : joint.maxForce);
        const ConstraintRow angle = anchors.angle(joint.angularOffset);
        addMotorRow(angle, -rate * angle.error, joint.maxTorque);
    }

    void writeHand() {
        const AnchorPair anchors(constraint_.ends[0], bodies_, constraint_.hand.target, constraint_.hand.anchor);
        for (const Vec direction : {Vec{1, 0}, Vec{0, 1}}) {
            addSpring(anchors.along(direction));
            rows_.back().maxForce = HandSpring(constraint_.hand.load).maxForce;
        }
    }

    JointConstraint& constraint_;
    const SolverBodies& bodies_;
    std::vector<ConstraintRow>& rows_;
};

} // namespace

void buildRows(JointConstraint& constraint, const SolverBodies& bodies, std::vector<ConstraintRow>& rows) {
    RowWriter(constraint, bodies, rows).write();
}

} // namespace topple::solver
