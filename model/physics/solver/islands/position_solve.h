#pragma once

#include "model/physics/solver/islands/group.h"

namespace topple::solver {

/// Removes a share of a group's errors of position after its last sub-step. It changes no velocity.
void solvePositions(Group& group);

} // namespace topple::solver
