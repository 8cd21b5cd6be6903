#pragma once

#include "model/physics/solver/world/solver_world.h"

namespace topple::solver {

/// For a world whose scene has just been replaced.
std::unique_ptr<BackendEdit> makeSolverEdit(SolverWorld& world);

} // namespace topple::solver
