#pragma once

#include "model/physics/solver/world/broad_phase.h"

// Dynamic bodies that nearly touch or are joined form an island, which sleeps and wakes as one.

namespace topple::solver {

/// Wakes those bodies, and all that sleeps in touch with them or is joined to anything awake. Then it lists the active
/// bodies. The joint graph must be up to date.
void spreadWaking(SolverWorld& world, const BroadPhase& broadPhase, std::vector<BodyIndex> sleepers);

/// Ends a step for the bodies of an island, or for one kinematic body. Returns whether they have stayed in place for
/// long enough to sleep. It changes only their own records.
bool isReadyToSleep(SolverWorld& world, std::span<const BodyIndex> bodies, std::span<JointIsland* const> joints,
                    bool hasSurfaces);

} // namespace topple::solver
