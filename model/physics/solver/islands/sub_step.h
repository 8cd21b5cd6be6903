#pragma once

#include "model/physics/solver/islands/deflections.h"
#include "model/physics/solver/islands/group_forces.h"
#include "model/physics/solver/islands/impacts.h"

namespace topple::solver {

/// Takes a group through the sub-steps of a step. The world's bodies and contacts stay as they are.
class SubStepper {
public:
    /// It ends early if isStopped() says so, or if a body runs away.
    void run(const StepScope& scope, std::span<const Island* const> islands, const std::function<bool()>& isStopped);

    Group group;
    Deflections deflections{group};
    std::vector<Hit> hits; ///< Filled only if contacts are logged.
    std::optional<ImpulseRecorder> recorder;

private:
    /// What half a sub-step leaves of a body's velocities.
    struct Damping {
        double linear;
        double angular;
    };

    void resolveImpacts();
    void logHits();
    void solveVelocities(Stage stage);
    void recordImpulses();
    /// Returns false if a body has run away.
    bool integratePositions();
    template <class Visit>
    void forEachJointIsland(const Visit& visit);

    Impacts impacts_{group};
    GroupForces forces_{group};
    std::vector<Damping> dampings_;
    std::vector<BodyIndex> deflected_;
    std::vector<std::uint32_t> candidates_;
    std::size_t jointGrain_ = 1;
};

} // namespace topple::solver
