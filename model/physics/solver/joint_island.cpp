// Solves the rows of joint_constraint.cpp for their impulses λ, each between a lower and an upper bound:
//
//   J v + R (λ - λ₀) = b,   v = v₀ + M⁻¹ Jᵀ λ,   so   (J M⁻¹ Jᵀ + R) Δλ = b - J v - R (λ - λ₀)
//
// The right-hand side is the residual. R is the diagonal compliance and λ₀ the preload. In the first half of a sub-step
// of length h, with the position error C:
//
//   equality, limit   b = -C/h, and R is tiny. A limit has λ ≥ 0
//   motor             b is its speed, and |λ| ≤ F h/2
//   spring            b = 0, λ₀ = -k C h/2, and 1/R = (c + k h/2) h/2, which is the implicit midpoint rule
//
// The second half has no position bias. The matrix is factored by sparse LDLᵀ, and an active-set method handles the
// bounds. An island that is too dense gets one Gauss-Seidel sweep instead, with soft rows as in contact.cpp.
//
// A row under the force f also resists sideways motion, with a geometric stiffness g of about f/L (Tournier and others,
// "Stable Constrained Dynamics", 2015). That is integrated explicitly, so each mass is raised to at least g h².

#include "model/physics/solver/joint_island.h"

#include "model/core/assertion.h"
#include "model/physics/common/tuning.h"

#include <unordered_map>

namespace topple::solver {
namespace {

double invMassBetween(const ConstraintRow::JacobianBlock& one, const ConstraintRow::JacobianBlock& other,
                      const SolverBody& body) {
    return body.invMass * one.linear.dot(other.linear) + body.invInertia * one.angular * other.angular;
}

double invEffectiveMassOf(const ConstraintRow& row, const SolverBodies& bodies) {
    double invEffectiveMass = 0;
    for (const ConstraintRow::JacobianBlock& block : row.blocks())
        invEffectiveMass += invMassBetween(block, block, bodies[block.body]);
    return invEffectiveMass;
}

} // namespace

JointIsland::JointIsland(std::vector<JointConstraint*> constraints, const SolverBodies& bodies)
    : constraints_(std::move(constraints)) {
    for (JointConstraint* constraint : constraints_) {
        JointConstraint scratch = *constraint; // A gear takes its phase only when it acts.
        solver::buildRows(scratch, bodies, rows_);
        for (int number = 0; states_.size() < rows_.size(); ++number)
            states_.push_back({.constraint = constraint, .number = number});
        TOPPLE_ASSERT(states_.empty() || states_.back().number < JointConstraint::kMaxRows);
    }
    prepareSystem(bodies);
    TOPPLE_ASSERT(!dynamicBodies_.empty());
}

void JointIsland::prepareSystem(const SolverBodies& bodies) {
    const int size = int(rows_.size());
    const double budget = tuning::kFactorBudget + tuning::kFactorBudgetPerRow * size;
    std::unordered_map<BodyIndex, std::vector<std::pair<int, std::uint8_t>>> blocksOf;
    double couplingCount = 0;
    for (int row = 0; row < size; ++row) {
        for (int block = 0; block < rows_[row].blockCount; ++block) {
            if (const BodyIndex body = rows_[row].jacobian[block].body; bodies[body].isDynamic()) {
                auto& blocks = blocksOf[body];
                if (blocks.empty())
                    dynamicBodies_.push_back(body);
                blocks.emplace_back(row, block);
                couplingCount += double(blocks.size());
            }
        }
    }
    if (size == 1 || couplingCount > budget * tuning::kMaxEntryShare)
        return;
    std::vector<SparseSystem::Cell> cells;
    for (const BodyIndex body : dynamicBodies_) {
        for (const auto& [row, block] : blocksOf[body]) {
            for (const auto& [otherRow, otherBlock] : blocksOf[body]) {
                if (row <= otherRow) {
                    couplings_.push_back({0, {row, otherRow}, {block, otherBlock}});
                    cells.push_back({row, otherRow});
                }
            }
        }
    }
    system_ = std::make_unique<SparseSystem>(size, cells);
    if (system_->cost() > budget) {
        system_.reset();
        couplings_ = {};
        return;
    }
    for (Coupling& coupling : couplings_)
        coupling.place = system_->placeOf({coupling.rows[0], coupling.rows[1]});
    for (int row = 0; row < size; ++row)
        diagonal_.push_back(system_->placeOf({row, row}));
    rightSide_.resize(size);
}

void JointIsland::buildRows(const SolverBodies& bodies) {
    rows_.clear();
    for (JointConstraint* constraint : constraints_)
        solver::buildRows(*constraint, bodies, rows_);
    TOPPLE_ASSERT(rows_.size() == states_.size());
}

void JointIsland::addGeometricStiffness(const StepContext& context, SolverBodies& bodies) {
    // The inverse masses first serve as sums of h² times the geometric stiffness, in translation and in rotation.
    for (const BodyIndex index : dynamicBodies_)
        bodies[index].invMass = bodies[index].invInertia = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const double scaledForce = std::abs(states_[i].constraint->forces[states_[i].number]) * context.dt * context.dt;
        for (const ConstraintRow::JacobianBlock& block : rows_[i].blocks()) {
            if (SolverBody& body = bodies[block.body]; body.isDynamic()) {
                body.invMass += scaledForce * rows_[i].curvature;
                body.invInertia += scaledForce * block.armLength * (1 + block.armLength * rows_[i].curvature);
            }
        }
    }
    for (const BodyIndex index : dynamicBodies_) {
        SolverBody& body = bodies[index];
        body.invMass = 1 / std::max(body.mass + body.addedMass, body.invMass);
        body.invInertia = body.inertia > 0 ? 1 / std::max(body.inertia + body.addedInertia, body.invInertia) : 0;
    }
}

void JointIsland::setUpRow(Stage stage, const StepContext& context, const ConstraintRow& row, RowState& state) const {
    const double half = stage == Stage::Impact ? 0 : context.dt / 2;
    const bool isSoft = !system_ && rows_.size() > 1;
    state.biasVelocity = state.preload = 0;
    state.compliance = tuning::kRigidCfm * state.invEffectiveMass;
    state.lowerImpulse = -kInfinity;
    state.upperImpulse = kInfinity;
    switch (row.kind) {
    case ConstraintRow::Kind::Limit:
        state.lowerImpulse = stage == Stage::SecondHalf ? -state.firstHalf : 0;
        if (stage == Stage::FirstHalf && row.error > 0) {
            state.biasVelocity = -row.error / context.dt;
            break;
        }
        if (stage == Stage::SecondHalf ? state.firstHalf == 0 : row.error > tuning::kLimitSlop)
            state.upperImpulse = 0;
        [[fallthrough]];
    case ConstraintRow::Kind::Equality:
        if (stage == Stage::SecondHalf) {
            state.preload = state.firstHalf;
        } else if (stage == Stage::FirstHalf) {
            const double fastest = tuning::kMaxBiasSpeed + tuning::kMaxBiasRate * std::abs(row.error);
            state.biasVelocity =
                std::clamp(-(isSoft ? tuning::kBaumgarte : 1) * row.error / context.dt, -fastest, fastest);
            state.compliance = (isSoft ? tuning::kSoftCfm : tuning::kRigidCfm) * state.invEffectiveMass;
        }
        break;
    case ConstraintRow::Kind::Motor:
        state.biasVelocity = row.speed;
        state.upperImpulse = row.maxForce * half;
        state.lowerImpulse = -state.upperImpulse;
        break;
    case ConstraintRow::Kind::Spring: {
        // A spring pulls with the mean of its forces at both ends of the sub-step, which keeps its energy at any
        // stiffness.
        const bool isFirst = stage == Stage::FirstHalf;
        const double resistance = half * (row.spring.damping + (isFirst ? row.spring.stiffness * half : 0));
        state.preload = isFirst ? -half * row.spring.stiffness * row.error : half > 0 ? state.elastic : 0;
        state.upperImpulse = half > 0 ? row.maxForce * half : 0;
        state.lowerImpulse = -state.upperImpulse;
        if (resistance > 0)
            state.compliance += 1 / resistance;
        else
            state.lowerImpulse = state.upperImpulse = state.preload;
        break;
    }
    }
    if (state.invEffectiveMass == 0)
        state.lowerImpulse = state.upperImpulse = 0;
}

void JointIsland::begin(Stage stage, const StepContext& context, SolverBodies& bodies) {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        RowState& state = states_[i];
        state.invEffectiveMass = invEffectiveMassOf(rows_[i], bodies);
        setUpRow(stage, context, rows_[i], state);
        TOPPLE_ASSERT(!(state.lowerImpulse > state.upperImpulse));
        const double warmStart = stage == Stage::Impact ? 0 : state.constraint->forces[state.number] * context.dt / 2;
        state.impulse = 0;
        setImpulse(i, std::clamp(warmStart, state.lowerImpulse, state.upperImpulse), bodies);
        const double margin = tuning::kBoundMargin * std::abs(state.impulse);
        state.isFree = state.lowerImpulse + margin < state.impulse && state.impulse < state.upperImpulse - margin;
    }
    isFactored_ = false;
}

void JointIsland::factor(const SolverBodies& bodies) {
    const std::span<double> values = system_->values();
    std::ranges::fill(values, 0);
    for (const auto& [place, rows, blocks] : couplings_) {
        if (states_[rows[0]].isFree && states_[rows[1]].isFree) {
            const ConstraintRow::JacobianBlock& block = rows_[rows[0]].jacobian[blocks[0]];
            values[place] += invMassBetween(block, rows_[rows[1]].jacobian[blocks[1]], bodies[block.body]);
        }
    }
    for (std::size_t i = 0; i < rows_.size(); ++i)
        values[diagonal_[i]] += states_[i].isFree ? states_[i].compliance : 1;
    system_->factor();
}

double JointIsland::residualOf(std::size_t row, const SolverBodies& bodies) const {
    const RowState& state = states_[row];
    double residual = state.biasVelocity - state.compliance * (state.impulse - state.preload);
    for (const ConstraintRow::JacobianBlock& block : rows_[row].blocks())
        residual -= block.linear.dot(bodies[block.body].velocity) + block.angular * bodies[block.body].angularVelocity;
    return residual;
}

void JointIsland::setImpulse(std::size_t row, double impulse, SolverBodies& bodies) {
    const double added = impulse - std::exchange(states_[row].impulse, impulse);
    for (const ConstraintRow::JacobianBlock& block : rows_[row].blocks())
        bodies[block.body].applyImpulse(block.linear * added, block.angular * added);
}

bool JointIsland::updateActiveSet(const SolverBodies& bodies) {
    bool freed = false;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        if (RowState& state = states_[i]; !state.isFree && state.lowerImpulse < state.upperImpulse) {
            const double residual = residualOf(i, bodies);
            freed |= state.isFree = residual > 0
                                        ? residual > tuning::kMinResidual && state.impulse < state.upperImpulse
                                        : residual < -tuning::kMinResidual && state.impulse > state.lowerImpulse;
        }
    }
    return freed;
}

void JointIsland::solve(SolverBodies& bodies) {
    if (!system_) {
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            if (const RowState& state = states_[i]; state.lowerImpulse < state.upperImpulse) {
                const double wanted =
                    state.impulse + residualOf(i, bodies) / (state.invEffectiveMass + state.compliance);
                setImpulse(i, std::clamp(wanted, state.lowerImpulse, state.upperImpulse), bodies);
            }
        }
        return;
    }
    // The active set: rows that pass a bound are held at it, and held rows that pull away from it are freed.
    for (int freeings = 0;; isFactored_ = false) {
        if (!std::exchange(isFactored_, true))
            factor(bodies);
        for (std::size_t i = 0; i < rows_.size(); ++i)
            rightSide_[i] = states_[i].isFree ? residualOf(i, bodies) : 0;
        system_->solve(rightSide_);
        bool held = false;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            if (RowState& state = states_[i]; state.isFree) {
                const double wanted = state.impulse + rightSide_[i];
                setImpulse(i, std::clamp(wanted, state.lowerImpulse, state.upperImpulse), bodies);
                state.isFree = !(wanted < state.lowerImpulse || wanted > state.upperImpulse);
                held |= !state.isFree;
            }
        }
        if (!held && (freeings++ == tuning::kMaxFreeings || !updateActiveSet(bodies)))
            return;
    }
}

void JointIsland::end(Stage stage, const StepContext& context) {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const ConstraintRow& row = rows_[i];
        RowState& state = states_[i];
        JointConstraint& constraint = *state.constraint;
        const ConstraintRow::JacobianBlock& onB = row.jacobian[0];
        constraint.impulseSum.force += onB.linear * state.impulse;
        constraint.impulseSum.torque += onB.linear == Vec{} ? onB.angular * state.impulse : 0;
        constraint.impulseSum.tension += row.tension * state.impulse;
        if (stage == Stage::SecondHalf) {
            constraint.forces[state.number] = (state.firstHalf + state.impulse) / context.dt;
            constraint.summedSeconds += state.number == 0 ? context.dt : 0;
        } else if (stage == Stage::FirstHalf) {
            state.firstHalf = state.impulse;
            const double stiff = row.spring.stiffness * context.dt / 2;
            if (stiff > 0)
                state.elastic = state.preload + (state.impulse - state.preload) * stiff / (stiff + row.spring.damping);
            else
                state.elastic = 0;
        }
    }
}

std::optional<BodyIndex> JointIsland::stretched(const StepContext& context, const SolverBodies& bodies) const {
    const bool isSoft = !system_ && rows_.size() > 1;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const ConstraintRow& row = rows_[i];
        if (row.kind != ConstraintRow::Kind::Equality && row.kind != ConstraintRow::Kind::Limit)
            continue;
        const double speedChange = std::abs(states_[i].firstHalf) * states_[i].invEffectiveMass;
        const double stretch =
            speedChange * context.dt * (isSoft ? tuning::kSoftCfm / tuning::kBaumgarte : tuning::kRigidCfm);
        const BodyIndex body = row.jacobian[bodies[row.jacobian[0].body].isDynamic() ? 0 : 1].body;
        if (std::min(stretch, std::abs(row.error)) >
            std::min(tuning::kStretchFault * bodies[body].maxExtent, tuning::kMaxStretchFault))
            return body;
    }
    return std::nullopt;
}

} // namespace topple::solver
