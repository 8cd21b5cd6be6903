// Sets up the rows of joint_constraint.cpp for row_solver.cpp. In the first half of a sub-step of length h, with the
// error C:
//
//   equality, limit   b = -C/h, and R is tiny. A limit has λ ≥ 0
//   motor             b is its speed, and |λ| ≤ F h/2
//   spring            b = 0, λ₀ = -k C h/2, and 1/R = (c + k h/2) h/2, which is the implicit midpoint rule
//
// The second half has no bias. The rows of a mesh are soft, as contacts are. C is only the error that the bodies' own
// motion has made. What a joint starts with, or gets from an edit, is an offset that no velocity solve sees, and so it
// never becomes speed. joint_projection.cpp removes it.
//
// A row under the force f also resists sideways motion, with a geometric stiffness g of about f/L (Tournier and others,
// "Stable Constrained Dynamics", 2015). That is integrated explicitly, so each mass is raised to at least g h².
//
// A joint of strength F can pass on the impulse F T in a step of length T. It breaks at the instant when that is spent.

#include "model/physics/solver/joints/joint_island.h"

#include "model/core/assertion.h"
#include "model/physics/common/tuning.h"

#include <unordered_set>

namespace topple::solver {
namespace {

bool isRigid(const ConstraintRow& row) {
    return row.kind == ConstraintRow::Kind::Equality || row.kind == ConstraintRow::Kind::Limit;
}

/// Whether it is a plain pin or rod.
bool fitsInLane(const JointConstraint* constraint) {
    const Joint* joint = constraint->joint.get();
    return joint && !joint->breakForce && !joint->enableLimit &&
           ((joint->type == JointType::Revolute && !joint->enableMotor) ||
            (joint->type == JointType::Distance && !joint->isSpring()));
}

} // namespace

JointIsland::JointIsland(std::vector<JointConstraint*> constraints, const SolverBodies& bodies)
    : constraints_(std::move(constraints)), meshStart_(constraints_.size()) {
    std::unordered_set<BodyIndex> known;
    for (const JointConstraint* constraint : constraints_) {
        canBreak_ |= constraint->joint && constraint->joint->breakForce;
        for (const BodyIndex body : bodiesOf(*constraint)) {
            if (bodies[body].isDynamic() && known.insert(body).second)
                dynamicBodies_.push_back(body);
        }
    }
    const auto listRows = [&] {
        solver_.rows = {};
        states_ = {};
        for (JointConstraint* constraint : rowJoints()) {
            JointConstraint scratch = *constraint; // A gear takes its phase only when it acts.
            solver::buildRows(scratch, bodies, solver_.rows);
            for (int number = 0; states_.size() < solver_.rows.size(); ++number)
                states_.push_back({constraint, number});
            TOPPLE_ASSERT(states_.empty() || states_.back().number < JointState::kMaxRows);
        }
    };
    listRows();
    isMesh_ = !solver_.analyse(bodies);
    if (isMesh_) {
        meshStart_ -= std::ranges::stable_partition(constraints_, std::not_fn(fitsInLane)).size();
        listRows();
    }
}

void JointIsland::beginStep(SolverBodies& bodies, const std::function<BodyIndex(BodyIndex)>& localOf,
                            const StepContext& context, double stepSeconds) {
    bodies_ = &bodies;
    context_ = context;
    stepSeconds_ = stepSeconds;
    localBodies_.resize(dynamicBodies_.size());
    std::ranges::transform(dynamicBodies_, localBodies_.begin(), localOf);
    saved_.clear();
    for (JointConstraint* constraint : rowJoints()) {
        saved_.push_back(*constraint);
        constraint->impulseSum = {};
        for (JointConstraint::Ends& ends : constraint->ends)
            std::tie(ends.localA, ends.localB) = std::pair(localOf(ends.a), localOf(ends.b));
    }
    for (RowState& state : states_)
        state = {state.constraint, state.number};
    buildRows();
    takeMasses();
    for (std::size_t i = 0; i < states_.size(); ++i) {
        const ConstraintRow& row = solver_.rows[i];
        RowState& state = states_[i];
        if (!isRigid(row))
            continue;
        if (row.kind == ConstraintRow::Kind::Equality || row.error < 0)
            state.offset =
                row.error - std::clamp(state.constraint->elasticErrors[state.number] * context.dt * context.dt,
                                       std::min(row.error, 0.0), std::max(row.error, 0.0));
    }
}

double JointIsland::ownForces() const {
    double sum = 0;
    for (std::size_t i = 0; i < states_.size(); ++i) {
        const ConstraintRow& row = solver_.rows[i];
        const JointConstraint& constraint = *states_[i].constraint;
        const double lever = row.jacobian[0].linear == Vec{} ? (*bodies_)[row.jacobian[0].body].minExtent : 1;
        if (!isRigid(row) && lever > 0)
            sum += std::max(std::abs(constraint.forces[states_[i].number]),
                            row.spring.stiffness * (std::abs(row.error) + tuning::kMaxSlop)) /
                   lever;
        if (states_[i].number == 0 && constraint.joint)
            sum += constraint.joint->breakForce.value_or(0);
    }
    return sum;
}

void JointIsland::limitDrives(const DriveLimit& driveLimit) {
    for (std::size_t i = 0; i < states_.size(); ++i) {
        const ConstraintRow& row = solver_.rows[i];
        const SolverBody& one = (*bodies_)[row.jacobian[0].body];
        const SolverBody& other = (*bodies_)[row.jacobian[1].body];
        if (isRigid(row) && row.jacobian[0].linear != Vec{} && (one.isMovingKinematic() || other.isMovingKinematic()))
            states_[i].maxForce = one.isMovingKinematic() ? driveLimit(one, other) : driveLimit(other, one);
    }
}

void JointIsland::rollBack() {
    for (std::size_t i = 0; i < saved_.size(); ++i)
        static_cast<JointState&>(*constraints_[i]) = saved_[i];
}

void JointIsland::buildRows() {
    solver_.rows.clear();
    for (JointConstraint* constraint : rowJoints())
        solver::buildRows(*constraint, *bodies_, solver_.rows);
    TOPPLE_ASSERT(solver_.rows.size() == states_.size());
}

void JointIsland::follow() {
    buildRows();
    for (std::size_t i = 0; i < states_.size(); ++i) {
        if (std::abs(states_[i].firstHalf) >= states_[i].maxForce * (context_.dt / 2)) // The row has given way.
            states_[i].offset = solver_.rows[i].error;
        if (double& offset = states_[i].offset; hasPlay(i) && states_[i].firstHalf == 0)
            offset = solver_.rows[i].error;
    }
    inverseMasses_.clear();
    for (const BodyIndex index : isMesh_ ? std::span<const BodyIndex>() : localBodies_)
        inverseMasses_.emplace_back((*bodies_)[index].invMass, (*bodies_)[index].invInertia);
    takeMasses();
    for (std::size_t i = 0; i < inverseMasses_.size(); ++i) { // A body that is made heavier must not gain energy.
        SolverBody& body = (*bodies_)[localBodies_[i]];
        const auto [invMass, invInertia] = inverseMasses_[i];
        if (body.invMass < invMass)
            body.velocity = body.velocity * std::sqrt(body.invMass / invMass);
        if (body.invInertia < invInertia)
            body.angularVelocity *= std::sqrt(body.invInertia / invInertia);
    }
}

void JointIsland::takeMasses() {
    addGeometricStiffness([this](std::size_t row) {
        return states_[row].constraint->forces[states_[row].number] * context_.dt * context_.dt;
    });
}

void JointIsland::takeOwnMasses(double leastMass) {
    addGeometricStiffness([](std::size_t) { return 0; }, leastMass);
}

void JointIsland::addGeometricStiffness(const std::function<double(std::size_t)>& scaledForceOf, double leastMass) {
    SolverBodies& bodies = *bodies_;
    if (isMesh_) // Soft rows never vibrate that fast.
        return solver_.follow(bodies);
    // The inverse masses first serve as sums of h² times the geometric stiffness, in translation and in rotation.
    for (const BodyIndex index : localBodies_)
        bodies[index].invMass = bodies[index].invInertia = 0;
    for (std::size_t i = 0; i < states_.size(); ++i) {
        const ConstraintRow& row = solver_.rows[i];
        const double scaledForce = std::abs(scaledForceOf(i));
        for (const ConstraintRow::JacobianBlock& block : row.blocks()) {
            if (SolverBody& body = bodies[block.body]; body.isDynamic()) {
                body.invMass += scaledForce * row.curvature;
                body.invInertia += scaledForce * block.armLength * (1 + block.armLength * row.curvature);
            }
        }
    }
    for (const BodyIndex index : localBodies_) {
        SolverBody& body = bodies[index];
        const double scale = std::max(1.0, leastMass / body.mass);
        body.invMass = 1 / std::max(scale * body.mass, body.invMass);
        body.invInertia = body.inertia > 0 ? 1 / std::max(scale * body.inertia, body.invInertia) : 0;
    }
    solver_.follow(bodies);
}

bool JointIsland::hasPlay(std::size_t row) const {
    return states_[row].constraint->hasPlay && solver_.rows[row].kind == ConstraintRow::Kind::Equality &&
           std::abs(states_[row].offset) > tuning::kMinPlay;
}

void JointIsland::setUpRow(Stage stage, std::size_t index) {
    const ConstraintRow& row = solver_.rows[index];
    const RowState& state = states_[index];
    RowEquation& equation = solver_.equations[index];
    const double half = stage == Stage::FirstHalf || stage == Stage::SecondHalf ? context_.dt / 2 : 0;
    const double error = row.error - state.offset;
    equation.biasVelocity = equation.preload = 0;
    equation.compliance = tuning::kRigidCfm * equation.invEffectiveMass;
    equation.upperImpulse = stage == Stage::Position ? kInfinity
                            : stage == Stage::Impact ? state.maxForce * stepSeconds_
                                                     : state.maxForce * half;
    equation.lowerImpulse = -equation.upperImpulse;
    switch (row.kind) {
    case ConstraintRow::Kind::Limit:
        equation.lowerImpulse = stage == Stage::SecondHalf ? -state.firstHalf : 0;
        if (stage == Stage::FirstHalf && error > 0) {
            equation.biasVelocity = -error / context_.dt;
            break;
        }
        if (stage == Stage::SecondHalf ? state.firstHalf == 0 : stage == Stage::Impact && error > tuning::kLimitSlop)
            equation.upperImpulse = 0;
        [[fallthrough]];
    case ConstraintRow::Kind::Equality:
        if (stage != Stage::Position && hasPlay(index))
            (state.offset > 0 ? equation.upperImpulse : equation.lowerImpulse) =
                stage == Stage::SecondHalf ? -state.firstHalf : 0;
        if (stage == Stage::SecondHalf) {
            equation.preload = state.firstHalf;
        } else if (stage == Stage::FirstHalf) {
            const double fastest = tuning::kMaxBiasSpeed + tuning::kMaxBiasRate * std::abs(error);
            equation.biasVelocity =
                std::clamp(-(isMesh_ ? tuning::kBaumgarte : 1) * error / context_.dt, -fastest, fastest);
            equation.compliance = (isMesh_ ? tuning::kSoftCfm : tuning::kRigidCfm) * equation.invEffectiveMass;
        } else if (stage == Stage::Position) {
            equation.biasVelocity = -error;
        }
        break;
    case ConstraintRow::Kind::Motor:
        equation.biasVelocity = row.speed;
        equation.upperImpulse = row.maxForce * half;
        equation.lowerImpulse = -equation.upperImpulse;
        break;
    case ConstraintRow::Kind::Spring: {
        // A spring pulls with the mean of its forces at both ends of the sub-step, which keeps its energy at any
        // stiffness.
        const bool isFirst = stage == Stage::FirstHalf;
        const double resistance = half * (row.spring.damping + (isFirst ? row.spring.stiffness * half : 0));
        equation.preload = isFirst ? -half * row.spring.stiffness * row.error : half > 0 ? state.elastic : 0;
        equation.upperImpulse = half > 0 ? row.maxForce * half : 0;
        equation.lowerImpulse = -equation.upperImpulse;
        if (resistance > 0)
            equation.compliance += 1 / resistance;
        else
            equation.lowerImpulse = equation.upperImpulse = equation.preload;
        break;
    }
    }
    if (equation.invEffectiveMass == 0 || state.constraint->broken || equation.lowerImpulse > equation.upperImpulse)
        equation.lowerImpulse = equation.upperImpulse = 0;
}

void JointIsland::begin(Stage stage) {
    const double half = stage == Stage::FirstHalf || stage == Stage::SecondHalf ? context_.dt / 2 : 0;
    for (std::size_t i = 0; i < states_.size(); ++i) {
        setUpRow(stage, i);
        solver_.warmStart(i, states_[i].constraint->forces[states_[i].number] * half, *bodies_);
    }
}

void JointIsland::solve() {
    do
        solver_.solve(*bodies_);
    while (canBreak_ && breakWeakest());
}

bool JointIsland::breakWeakest() {
    struct Break {
        std::size_t first;
        std::size_t end;
        double share; ///< The joint's strength is spent at this share of its impulses.
    } weakest{0, 0, 1};
    for (std::size_t first = 0, end = 0; first < states_.size(); first = end) {
        const JointConstraint& constraint = *states_[first].constraint;
        Vec added;
        for (; end < states_.size() && states_[end].constraint == &constraint; ++end)
            added += solver_.rows[end].jacobian[0].linear * solver_.equations[end].impulse;
        if (!constraint.joint || !constraint.joint->breakForce || constraint.broken)
            continue;
        const Vec spent = constraint.impulseSum.force;
        const double strength = *constraint.joint->breakForce * stepSeconds_;
        if (!((spent + added).length() > strength))
            continue;
        const double along = spent.dot(added);
        const double left = std::max(0.0, strength * strength - spent.dot(spent));
        const double share = (std::sqrt(along * along + added.dot(added) * left) - along) / added.dot(added);
        if (weakest.end == 0 || share < weakest.share)
            weakest = {first, end, share < 1 ? share : 1};
    }
    for (std::size_t i = weakest.first; i < weakest.end; ++i) {
        RowEquation& equation = solver_.equations[i];
        solver_.setImpulse(i, equation.impulse * weakest.share, *bodies_);
        equation.lowerImpulse = equation.upperImpulse = equation.impulse;
        equation.isFree = false;
        states_[i].constraint->broken = true;
    }
    return weakest.end > 0;
}

void JointIsland::end(Stage stage) {
    for (std::size_t i = 0; i < states_.size(); ++i) {
        const ConstraintRow& row = solver_.rows[i];
        const RowEquation& equation = solver_.equations[i];
        RowState& state = states_[i];
        JointConstraint& constraint = *state.constraint;
        const ConstraintRow::JacobianBlock& onB = row.jacobian[0];
        constraint.impulseSum.force += onB.linear * equation.impulse;
        constraint.impulseSum.torque += onB.linear == Vec{} ? onB.angular * equation.impulse : 0;
        constraint.impulseSum.tension += row.tension * equation.impulse;
        if (stage == Stage::SecondHalf) {
            constraint.forces[state.number] = (state.firstHalf + equation.impulse) / context_.dt;
        } else if (stage == Stage::FirstHalf) {
            state.firstHalf = constraint.broken ? 0 : equation.impulse;
            const double stiff = row.spring.stiffness * context_.dt / 2;
            state.elastic = stiff > 0 ? equation.preload +
                                            (equation.impulse - equation.preload) * stiff / (stiff + row.spring.damping)
                                      : 0;
        }
    }
}

void JointIsland::endStep() {
    for (JointConstraint* constraint : rowJoints()) {
        const auto& [force, torque, tension] = constraint->impulseSum;
        constraint->load = {force * (1 / stepSeconds_), torque / stepSeconds_, tension / stepSeconds_};
    }
    // From here on the offset is the error that is to stay, so that what is left is the error of position.
    for (std::size_t i = 0; i < states_.size(); ++i) {
        const ConstraintRow& row = solver_.rows[i];
        RowState& state = states_[i];
        const double elastic = isRigid(row) ? row.error - state.offset : 0;
        state.offset = row.kind == ConstraintRow::Kind::Limit ? std::min(elastic, 0.0) : elastic;
        state.constraint->elasticErrors[state.number] = state.offset / (context_.dt * context_.dt);
    }
}

double JointIsland::positionErrorOf(std::size_t index) const {
    const ConstraintRow& row = solver_.rows[index];
    const double error = isRigid(row) && !states_[index].constraint->broken ? row.error - states_[index].offset : 0;
    return row.kind == ConstraintRow::Kind::Limit ? std::min(error, 0.0) : error;
}

double JointIsland::worstPositionError() const {
    double worst = 0;
    for (std::size_t row = 0; row < states_.size(); ++row)
        worst = std::max(worst, std::abs(positionErrorOf(row)));
    return worst;
}

void JointIsland::hold(double leastMass) {
    takeOwnMasses(leastMass);
    begin(Stage::Position);
    for (std::size_t i = 0; i < states_.size(); ++i) {
        double& bias = solver_.equations[i].biasVelocity;
        bias = solver_.rows[i].kind == ConstraintRow::Kind::Limit ? std::min(bias, 0.0) : 0;
    }
}

std::optional<BodyIndex> JointIsland::stretched() const {
    for (std::size_t i = 0; i < states_.size(); ++i) {
        const ConstraintRow& row = solver_.rows[i];
        const BodyIndex body = row.jacobian[(*bodies_)[row.jacobian[0].body].isDynamic() ? 0 : 1].body;
        if (isMesh_ && std::abs(states_[i].offset) > tuning::kStretchFault * (*bodies_)[body].minExtent)
            return body;
    }
    return std::nullopt;
}

} // namespace topple::solver
