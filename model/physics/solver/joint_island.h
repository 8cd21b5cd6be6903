#pragma once

#include "model/physics/solver/joint_constraint.h"
#include "model/physics/solver/sparse_system.h"

namespace topple::solver {

/// Joints that are connected through dynamic bodies. Their rows are solved as one system, so a chain holds any load and
/// a truss has its true forces. Only a mesh too dense for that is solved row by row, and yields under load.
class JointIsland {
public:
    JointIsland(std::vector<JointConstraint*> constraints, const SolverBodies& bodies);

    /// The island's dynamic bodies, in the order in which its joints name them.
    const std::vector<BodyIndex>& dynamicBodies() const { return dynamicBodies_; }
    std::size_t rowCount() const { return rows_.size(); }
    bool hasSprings() const { return std::ranges::count(rows_, ConstraintRow::Kind::Spring, &ConstraintRow::kind) > 0; }

    /// Must be called whenever the bodies have moved.
    void buildRows(const SolverBodies& bodies);
    /// Gives a light link in a taut chain the inertia that keeps it from vibrating faster than a sub-step can follow.
    /// All other bodies keep their own.
    void addGeometricStiffness(const StepContext& context, SolverBodies& bodies);

    /// A stage is begin(), which sets the rows up and warm-starts them, then solve(), and then end().
    void begin(Stage stage, const StepContext& context, SolverBodies& bodies);
    void solve(SolverBodies& bodies);
    /// Adds the impulses to the joints' loads, and stores the warm-start forces.
    void end(Stage stage, const StepContext& context);

    /// A body whose joint is pulled open by its load.
    std::optional<BodyIndex> stretched(const StepContext& context, const SolverBodies& bodies) const;

private:
    /// A row's equation in one stage: J v = biasVelocity - compliance * (impulse - preload), within the bounds.
    struct RowState {
        double impulse = 0;
        double lowerImpulse = 0;
        double upperImpulse = 0;
        double biasVelocity = 0;
        double compliance = 0;
        double preload = 0;
        double invEffectiveMass = 0; ///< J M⁻¹ Jᵀ.
        double firstHalf = 0;        ///< The impulse of the first half of the sub-step.
        double elastic = 0;          ///< The part of that impulse which a spring's stiffness gave.
        bool isFree = false;         ///< It is not held at one of its bounds.
        JointConstraint* constraint = nullptr;
        int number = 0; ///< Its index among the rows of its joint.
    };
    /// Two Jacobian blocks of one body, which add to one entry of the matrix.
    struct Coupling {
        int place;
        std::array<int, 2> rows;
        std::array<std::uint8_t, 2> blocks;
    };

    void prepareSystem(const SolverBodies& bodies);
    void setUpRow(Stage stage, const StepContext& context, const ConstraintRow& row, RowState& state) const;
    void factor(const SolverBodies& bodies);
    double residualOf(std::size_t row, const SolverBodies& bodies) const;
    void setImpulse(std::size_t row, double impulse, SolverBodies& bodies);
    bool updateActiveSet(const SolverBodies& bodies);

    std::vector<JointConstraint*> constraints_;
    std::vector<BodyIndex> dynamicBodies_;
    std::vector<ConstraintRow> rows_;
    std::vector<RowState> states_;
    std::unique_ptr<SparseSystem> system_; ///< Null for a single row, and for a mesh that is too dense.
    std::vector<Coupling> couplings_;
    std::vector<int> diagonal_;
    std::vector<double> rightSide_;
    bool isFactored_ = false;
};

} // namespace topple::solver
