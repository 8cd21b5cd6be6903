#pragma once

#include "model/run/run.h"

namespace topple {

/// Adds the forces on the bodies with arrows to a state of the run. They are measured in a step that a copy
/// of the run takes, so they are there at step 0, in a pause and after a seek, and the run never feels it.
void addFreeBodies(WorldState& state, const Run& run);

} // namespace topple
