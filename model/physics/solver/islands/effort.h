#pragma once

#include "model/physics/solver/islands/islands.h"

namespace topple::solver {

/// The sub-steps of a step that reach at least that rate.
int subStepsAt(double rate, int stepsPerSecond);

/// Sets the island's cost and its sub-steps. They follow from its own bodies and loads alone.
void chooseEffort(Island& island, const Islands& islands, const SolverWorld& world, const BroadPhase& broadPhase,
                  const ForceField* forces);

} // namespace topple::solver
