#pragma once

#include "model/scene/state/world_state.h"

namespace topple {

/// Returns the JSON that `topple run` prints and the runtime reports. docs/commands.md describes it.
Bytes runReport(const WorldState& state, std::int64_t step);

} // namespace topple
