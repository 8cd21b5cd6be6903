#pragma once

#include "model/physics/solver/contacts/constraint_graph.h"
#include "model/physics/solver/islands/islands.h"

#include <deque>

namespace topple::solver {

/// What all groups of a step read. Nothing changes it while they run.
struct StepScope {
    const SolverWorld& world;
    const BroadPhase& broadPhase;
    const Islands& islands;
    const StepInput& input;
    std::span<const ForceTarget* const> forceTargets; ///< By the world's index. Empty unless the scene's forces act.
    std::span<const BodyIndex> localIndices; ///< By the world's index: each awake dynamic body's index in its group.
};

/// A copy of some islands that take the same sub-steps, on which a step is worked out. Small islands share a group so
/// as to fill its batches. No island's result depends on the others.
class Group {
public:
    struct LocalIsland {
        std::uint32_t id;
        BodyIndex first; ///< Its bodies' local indices.
        BodyIndex end;
        std::size_t firstJoints; ///< Its joint islands' indices.
        std::size_t endJoints;
        float subStepRate;
        double cost;
        double mass = 0;
        double ownForces = 0; ///< The most that its motors, springs, pushes and breakable joints resist with.
    };

    void load(const StepScope& scope, std::span<const Island* const> members);

    const StepScope& scope() const { return *scope_; }
    const SolverWorld& world() const { return scope_->world; }
    BodyIndex dynamicCount() const { return BodyIndex(islandIndices.size()); }
    const LocalIsland& islandOf(BodyIndex local) const { return islands[islandIndices[local]]; }
    /// Takes a body of its own, or one that it cannot move, of which it makes a copy if it has none.
    BodyIndex localOf(BodyIndex index);
    /// The owner is local, and the other hull is named by the world's index. The lane is yet to be filled.
    std::uint32_t addContact(BodyIndex owner, std::uint32_t hull, HullRef other, const Contact* old = nullptr,
                             bool hasCircle = false);
    /// The seconds since the step began.
    double time() const { return subStep == subSteps ? world().stepSeconds() : subStep * context.dt; }
    /// Counts a sub-step as taken, and moves the kinematic bodies on.
    void passSubStep();

    StepContext context;
    int subSteps = 1;
    int subStep = 0;     ///< The number of times that the bodies have been moved.
    SolverBodies bodies; ///< The dynamic ones come first, island by island.
    std::vector<BodyIndex> worldIndices;
    std::vector<std::uint32_t> islandIndices; ///< For each dynamic body.
    std::vector<LocalIsland> islands;
    std::vector<JointIsland*> joints;
    std::vector<JointIsland*> jointsOfBodies; ///< For each dynamic body. Null if it has none.
    ConstraintGraph contacts{bodies, context};
    /// Each is the index of a contact, and the joint that it stands for.
    std::vector<std::pair<std::uint32_t, JointConstraint*>> meshJoints;

private:
    void loadJoints(JointIsland& island);
    double driveLimit(const SolverBody& kinematic, const SolverBody& driven, const LocalIsland& island) const;

    const StepScope* scope_ = nullptr;
    std::unordered_map<BodyIndex, BodyIndex> immovables_;
    std::vector<BodyIndex> kinematics_;
    std::deque<MeshJoint> meshData_;
};

} // namespace topple::solver
