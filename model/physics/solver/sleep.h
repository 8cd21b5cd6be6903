#pragma once

#include "model/physics/solver/solver_world.h"

// Dynamic bodies that touch or are joined form an island, which sleeps and wakes as one.

namespace topple::solver {

/// Wakes each island in which something is awake. If nothing has newly woken, it changes nothing. The joint graph must
/// be up to date.
void spreadWaking(SolverWorld& world);

/// Ends a step of that length, and puts to sleep the islands that have stayed in place for long enough.
void fallAsleep(SolverWorld& world, double seconds);

} // namespace topple::solver
