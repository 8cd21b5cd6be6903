#pragma once

#include "model/physics/solver/live_scene.h"

// What stepping changes, in the order of ids: motions, the forces that are the next sub-step's first guess, and what is
// held. Saved files hold these bytes, so a change to them, or to any result of the solver, needs a new kSolverVersion.

namespace topple::solver {

QByteArray captureOf(const LiveScene& live);
/// For a live scene that is new. Throws DamagedBytes.
void restoreInto(LiveScene& live, const QByteArray& bytes, bool checkNumbers);

} // namespace topple::solver
