#pragma once

#include "model/core/bytes.h"
#include "model/physics/solver/world/solver_world.h"

// A capture holds what stepping changes: motions, warm-start forces, hands and keys. Saved files hold these bytes, so a
// change to them, or to any result of the solver, needs a new kSolverVersion.

namespace topple::solver {

Bytes captureOf(const SolverWorld& world);
/// The world must be freshly constructed. Throws DamagedBytes.
void restoreInto(SolverWorld& world, const Bytes& bytes, bool checkNumbers);

} // namespace topple::solver
