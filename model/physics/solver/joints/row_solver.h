#pragma once

#include "model/physics/solver/joints/joint_constraint.h"
#include "model/physics/solver/joints/sparse_system.h"

namespace topple::solver {

/// A row's equation in one stage: J v = biasVelocity - compliance * (impulse - preload), within the bounds.
struct RowEquation {
    double impulse = 0;
    double lowerImpulse = 0;
    double upperImpulse = 0;
    double biasVelocity = 0;
    double compliance = 0;
    double preload = 0;
    double invEffectiveMass = 0; ///< J M⁻¹ Jᵀ.
    bool isFree = false;         ///< It is not held at one of its bounds.
};

/// Finds the impulses of constraint rows. Their Jacobians may change, but not their number or their bodies.
class RowSolver {
public:
    /// Prepares to solve the rows as one system, and returns false if they are too tangled for that.
    bool analyse(const SolverBodies& bodies);
    /// Sets the row's impulse to the nearest one within its bounds, from none.
    void warmStart(std::size_t row, double impulse, SolverBodies& bodies);
    void setImpulse(std::size_t row, double impulse, SolverBodies& bodies);
    /// Solves the system, or else makes one Gauss-Seidel sweep.
    void solve(SolverBodies& bodies);
    /// Must be called whenever Jacobians or masses have changed.
    void follow(const SolverBodies& bodies);

    std::vector<ConstraintRow> rows;
    std::vector<RowEquation> equations;

private:
    /// Two Jacobian blocks of one body, which add to one entry of the matrix.
    struct Coupling {
        int place;
        std::array<int, 2> rows;
        std::array<std::uint8_t, 2> blocks;
    };

    void factor(const SolverBodies& bodies);
    double residualOf(std::size_t row, const SolverBodies& bodies) const;
    bool updateActiveSet(const SolverBodies& bodies);

    std::optional<SparseSystem> system_; ///< Empty for a single row, and for rows that are too tangled.
    std::vector<Coupling> couplings_;
    std::vector<std::size_t> firstCouplings_{
        0}; ///< Where those begin that couple each row to itself and to earlier ones.
    std::vector<int> diagonal_;
    std::vector<double> rightSide_;
    std::vector<double> factoredCompliances_; ///< Those that the factors were made with. -1 stands for a held row.
};

} // namespace topple::solver
