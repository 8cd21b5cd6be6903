// Solves rows for their impulses λ, each between a lower and an upper bound:
//
//   J v + R (λ - λ₀) = b,   v = v₀ + M⁻¹ Jᵀ λ,   so   (J M⁻¹ Jᵀ + R) Δλ = b - J v - R (λ - λ₀)
//
// The right-hand side is the residual. R is the diagonal compliance and λ₀ the preload. The matrix is factored by
// sparse LDLᵀ, and an active-set method handles the bounds. The factors serve for as long as the matrix stays the same.

#include "model/physics/solver/joints/row_solver.h"

#include "model/physics/common/tuning.h"

#include <unordered_map>

namespace topple::solver {
namespace {

double invMassBetween(const ConstraintRow::JacobianBlock& one, const ConstraintRow::JacobianBlock& other,
                      const SolverBody& body) {
    return body.invMass * one.linear.dot(other.linear) + body.invInertia * one.angular * other.angular;
}

} // namespace

bool RowSolver::analyse(const SolverBodies& bodies) {
    const int size = int(rows.size());
    const double budget = tuning::kFactorBudget + tuning::kFactorBudgetPerRow * size;
    std::unordered_map<BodyIndex, std::vector<std::pair<int, std::uint8_t>>> blocksOf;
    std::vector<Coupling> couplings;
    std::vector<SparseSystem::Cell> cells;
    for (int row = 0; row < size; ++row) {
        for (std::uint8_t block = 0; block < std::uint8_t(rows[row].blockCount); ++block) {
            const BodyIndex body = rows[row].jacobian[block].body;
            if (!bodies[body].isDynamic())
                continue;
            auto& blocks = blocksOf[body];
            blocks.emplace_back(row, block);
            for (const auto& [earlier, earlierBlock] : blocks) {
                couplings.push_back({0, {earlier, row}, {earlierBlock, block}});
                cells.push_back({earlier, row});
                if (earlier == row && earlierBlock != block) // A gear may hold one body twice.
                    couplings.push_back(couplings.back());
            }
        }
        firstCouplings_.push_back(couplings.size());
        if (double(cells.size()) > budget * tuning::kMaxEntryShare)
            return false;
    }
    if (size == 1)
        return true;
    SparseSystem system;
    if (!system.analyse(size, cells, budget))
        return false;
    system_ = std::move(system);
    couplings_ = std::move(couplings);
    for (Coupling& coupling : couplings_)
        coupling.place = system_->placeOf({coupling.rows[0], coupling.rows[1]});
    for (int row = 0; row < size; ++row)
        diagonal_.push_back(system_->placeOf({row, row}));
    rightSide_.resize(size);
    return true;
}

void RowSolver::follow(const SolverBodies& bodies) {
    equations.resize(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        double sum = 0;
        for (const ConstraintRow::JacobianBlock& block : rows[i].blocks())
            sum += invMassBetween(block, block, bodies[block.body]);
        equations[i].invEffectiveMass = sum;
    }
    factoredCompliances_.clear();
}

void RowSolver::warmStart(std::size_t row, double impulse, SolverBodies& bodies) {
    RowEquation& equation = equations[row];
    equation.impulse = 0;
    setImpulse(row, std::clamp(impulse, equation.lowerImpulse, equation.upperImpulse), bodies);
    const double margin = tuning::kBoundMargin * std::abs(equation.impulse);
    equation.isFree =
        equation.lowerImpulse + margin < equation.impulse && equation.impulse < equation.upperImpulse - margin;
}

void RowSolver::setImpulse(std::size_t row, double impulse, SolverBodies& bodies) {
    const double added = impulse - std::exchange(equations[row].impulse, impulse);
    for (const ConstraintRow::JacobianBlock& block : rows[row].blocks().first(added != 0 ? rows[row].blockCount : 0))
        bodies[block.body].applyImpulse(block.linear * added, block.angular * added);
}

void RowSolver::factor(const SolverBodies& bodies) {
    const auto complianceOf = [](const RowEquation& equation) { return equation.isFree ? equation.compliance : -1; };
    if (std::ranges::equal(equations, factoredCompliances_, {}, complianceOf))
        return;
    factoredCompliances_.resize(equations.size());
    std::ranges::transform(equations, factoredCompliances_.begin(), complianceOf);

    const std::span<double> values = system_->values();
    std::ranges::fill(values, 0);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        values[diagonal_[i]] += std::abs(factoredCompliances_[i]);
        for (std::size_t c = firstCouplings_[i]; equations[i].isFree && c < firstCouplings_[i + 1]; ++c) {
            if (const auto& [place, pair, blocks] = couplings_[c]; equations[pair[0]].isFree) {
                const ConstraintRow::JacobianBlock& block = rows[i].jacobian[blocks[1]];
                values[place] += invMassBetween(rows[pair[0]].jacobian[blocks[0]], block, bodies[block.body]);
            }
        }
    }
    system_->factor();
}

double RowSolver::residualOf(std::size_t row, const SolverBodies& bodies) const {
    const RowEquation& equation = equations[row];
    double residual = equation.biasVelocity - equation.compliance * (equation.impulse - equation.preload);
    for (const ConstraintRow::JacobianBlock& block : rows[row].blocks())
        residual -= block.linear.dot(bodies[block.body].velocity) + block.angular * bodies[block.body].angularVelocity;
    return residual;
}

bool RowSolver::updateActiveSet(const SolverBodies& bodies) {
    bool freed = false;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (RowEquation& equation = equations[i]; !equation.isFree && equation.lowerImpulse < equation.upperImpulse) {
            const double residual = residualOf(i, bodies);
            freed |= equation.isFree =
                residual > 0 ? residual > tuning::kMinResidual && equation.impulse < equation.upperImpulse
                             : residual < -tuning::kMinResidual && equation.impulse > equation.lowerImpulse;
        }
    }
    return freed;
}

void RowSolver::solve(SolverBodies& bodies) {
    if (!system_) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (const RowEquation& equation = equations[i]; equation.lowerImpulse < equation.upperImpulse) {
                const double wanted =
                    equation.impulse + residualOf(i, bodies) / (equation.invEffectiveMass + equation.compliance);
                setImpulse(i, std::clamp(wanted, equation.lowerImpulse, equation.upperImpulse), bodies);
            }
        }
        return;
    }
    // The active set: rows that pass a bound are held at it, and held rows that pull away from it are freed.
    for (int freeings = 0;;) {
        factor(bodies);
        for (std::size_t i = 0; i < rows.size(); ++i)
            rightSide_[i] = equations[i].isFree ? residualOf(i, bodies) : 0;
        system_->solve(rightSide_);
        bool held = false;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (RowEquation& equation = equations[i]; equation.isFree) {
                const double wanted = equation.impulse + rightSide_[i];
                setImpulse(i, std::clamp(wanted, equation.lowerImpulse, equation.upperImpulse), bodies);
                equation.isFree = !(wanted < equation.lowerImpulse || wanted > equation.upperImpulse);
                held |= !equation.isFree;
            }
        }
        if (!held && (freeings++ == tuning::kMaxFreeings || !updateActiveSet(bodies)))
            return;
    }
}

} // namespace topple::solver
