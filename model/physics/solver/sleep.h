#pragma once

#include "model/physics/solver/live_scene.h"

// Dynamic bodies that touch or are joined form an island, which sleeps and wakes as one.

namespace topple::solver {

/// Wakes each island in which something is awake. With nothing newly woken, it changes nothing. The links must be up to
/// date.
void spreadWaking(LiveScene& live);

/// After a step of that length: puts to sleep the islands that have stayed in place for half a second.
void fallAsleep(LiveScene& live, double seconds);

} // namespace topple::solver
