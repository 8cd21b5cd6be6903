#pragma once

#include "model/physics/solver/islands/sub_step.h"

namespace topple::solver {

/// Takes the steps of a world. It keeps nothing from one to the next but scratch memory.
class Stepper {
public:
    explicit Stepper(SolverWorld& world) : world_(world), broadPhase_(world) {}

    std::optional<Halt> step(const StepInput& input);
    /// Looks for a crowd, and changes nothing that later steps depend on.
    std::optional<Halt> crowding();

    /// Judges by the work of the last step, and by how many bodies have come since.
    bool isSlow() const;

    /// A body that the last step left squeezed, or whose joint it left stretched.
    std::optional<Fault> fault;

private:
    void applyForces(const StepInput& input);
    std::optional<Halt> findPairs(std::vector<BodyIndex> sleepers);
    Halt haltForCrowdAround(BodyIndex middle) const;
    /// Runs the islands that are in no group. Returns false if a Stop has ended it.
    bool runGroups(const StepScope& scope);
    /// The links between islands that the groups have asked for, and that are worth running them again.
    std::vector<Link> newLinks() const;
    void discardGroupOf(BodyIndex body);
    std::optional<Halt> finish(const StepInput& input);

    SolverWorld& world_;
    BroadPhase broadPhase_;
    Islands islands_;
    std::vector<const ForceTarget*> forceTargets_;
    std::vector<BodyIndex> localIndices_;
    std::vector<SubStepper*> groupOf_; ///< By the world's index.
    std::vector<SubStepper*> groups_;
    std::deque<SubStepper> pool_;
    double lastWork_ = 0;
    std::size_t lastBodyCount_ = 0;
};

} // namespace topple::solver
