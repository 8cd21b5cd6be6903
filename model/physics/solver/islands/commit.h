#pragma once

#include "model/physics/solver/islands/group.h"

namespace topple::solver {

/// What a group's step has led to.
struct Outcome {
    std::vector<BodyIndex> sleepers; ///< These are ready to sleep.
    std::vector<BodyId> runaways;
    std::vector<BodyId> strays; ///< These have passed the edge of the world.
    std::vector<const Joint*> broken;
    std::vector<Fault> faults;
};

/// Writes a group's bodies, contacts and mesh joints back into the world. Different groups may do so at the same time.
Outcome commit(Group& group, SolverWorld& world);

} // namespace topple::solver
