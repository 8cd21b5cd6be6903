#pragma once

#include "model/run/run.h"

namespace topple {

/// Gives the state, which is the run's, the forces on its bodies with arrows. They are measured in a step that a copy
/// of the run takes, so they are there at step 0, in a pause and after a seek, and the run never feels it.
void addFreeBodies(WorldState& state, const Run& run);

} // namespace topple
