#pragma once

#include "model/physics/solver/islands/group.h"

namespace topple::solver {

inline void readInto(ForceTarget& target, const SolverBody& body) {
    std::tie(target.center, target.rotation, target.localCenter, target.velocity, target.angularVelocity, target.mass,
             target.inertia, target.awake) = std::tie(body.center, body.rotation, body.localCenter, body.velocity,
                                                      body.angularVelocity, body.mass, body.inertia, body.awake);
}

/// Keeps the external forces of a group's bodies up to date: gravity, pushes, thrusts, attractors and fluids.
class GroupForces {
public:
    explicit GroupForces(Group& group) : group_(group) {}

    void begin();
    /// Must be called at the start of each sub-step, and after the bodies have moved in it.
    void beforeSubStep();
    void afterMove();
    /// Records the impulses of half a sub-step.
    void record(ImpulseRecorder& recorder) const;

private:
    Vec steadyForceOf(BodyIndex local) const;
    void read(std::vector<ForceTarget>& targets) const;
    void addUp();

    Group& group_;
    const ForceField* field_ = nullptr;
    std::vector<BodyIndex> locals_; ///< The body of each target.
    std::vector<ForceTarget> sourceTargets_;
    std::vector<ForceTarget> fluidTargets_;
};

} // namespace topple::solver
