#pragma once

#include "model/physics/solver/joints/row_solver.h"

namespace topple::solver {

/// Joints that are connected through dynamic bodies. Their rows are solved as one system, so a chain holds any load and
/// a truss has its true forces. Only a mesh is too tangled for that. Its pins and rods are solved with the contacts,
/// and its other joints row by row.
class JointIsland {
public:
    /// The greatest force that a kinematic body exerts on another.
    using DriveLimit = std::function<double(const SolverBody& kinematic, const SolverBody& driven)>;

    JointIsland(std::vector<JointConstraint*> constraints, const SolverBodies& bodies);

    /// These are among the world's bodies, in the order in which the joints name them.
    const std::vector<BodyIndex>& dynamicBodies() const { return dynamicBodies_; }
    std::span<JointConstraint* const> constraints() const { return constraints_; }
    std::span<JointConstraint* const> rowJoints() const { return constraints().first(meshStart_); }
    std::span<JointConstraint* const> meshJoints() const { return constraints().subspan(meshStart_); }
    bool isMesh() const { return isMesh_; }
    std::size_t rowCount() const { return solver_.rows.size(); }
    bool hasSprings() const {
        return std::ranges::count(solver_.rows, ConstraintRow::Kind::Spring, &ConstraintRow::kind) > 0;
    }

    /// From here to the end of the step it works on a copy of the bodies, in which localOf() finds each of the world's.
    void beginStep(SolverBodies& bodies, const std::function<BodyIndex(BodyIndex)>& localOf, const StepContext& context,
                   double stepSeconds);
    /// The force that its motors, springs and breakable joints may resist with.
    double ownForces() const;
    void limitDrives(const DriveLimit& driveLimit);
    const std::vector<BodyIndex>& localBodies() const { return localBodies_; }
    /// Must be called whenever the bodies have moved.
    void follow();
    /// Must be called whenever their masses have changed.
    void takeMasses();
    /// A stage is begin(), which sets the rows up and warm-starts them, then solve(), and then end().
    void begin(Stage stage);
    void solve();
    void end(Stage stage);
    /// Must be called after the last sub-step.
    void endStep();
    /// From here on the solver keeps the joints as they are, while velocities stand for displacements.
    /// Its bodies count as at least so many kilograms.
    void hold(double leastMass);
    /// Puts the joints back as they were before the step.
    void rollBack();

    RowSolver& solver() { return solver_; }
    void buildRows();
    /// Sets the bodies' inverse masses. The function gives each row's force times the square of the time that it acts.
    void addGeometricStiffness(const std::function<double(std::size_t)>& scaledForceOf, double leastMass = 0);
    /// Gives the bodies their masses without any geometric stiffness.
    void takeOwnMasses(double leastMass = 0);
    /// It holds after endStep().
    double positionErrorOf(std::size_t row) const;
    double worstPositionError() const;
    /// A local body whose joint is pulled open by its load.
    std::optional<BodyIndex> stretched() const;

private:
    struct RowState {
        JointConstraint* constraint = nullptr;
        int number = 0;              ///< Its index among the rows of its joint.
        double offset = 0;           ///< The error of position, which no velocity solve sees.
        double maxForce = kInfinity; ///< It is finite if a kinematic body drives the row.
        double firstHalf = 0;        ///< The impulse of the first half of the sub-step.
        double elastic = 0;          ///< The part of that impulse which a spring's stiffness gave.
    };

    bool hasPlay(std::size_t row) const;
    void setUpRow(Stage stage, std::size_t index);
    bool breakWeakest();

    std::vector<JointConstraint*> constraints_; ///< The mesh joints come last.
    std::size_t meshStart_ = 0;
    bool isMesh_ = false;
    bool canBreak_ = false;
    std::vector<BodyIndex> dynamicBodies_;
    RowSolver solver_;
    std::vector<RowState> states_;

    SolverBodies* bodies_ = nullptr;
    std::vector<BodyIndex> localBodies_;
    StepContext context_;
    double stepSeconds_ = 0;
    std::vector<JointState> saved_;
    std::vector<std::pair<double, double>> inverseMasses_;
};

} // namespace topple::solver
