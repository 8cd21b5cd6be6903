#pragma once

#include "model/fields/lookup.h"
#include "model/scene/state/world_state.h"

namespace topple {

struct WatchedValue {
    std::string name;
    Scalar value;
};

/// Returns the JSON that `topple run` prints and the runtime reports. docs/commands.md describes it.
Bytes runReport(const WorldState& state, std::int64_t step, const std::vector<WatchedValue>& watched = {});

} // namespace topple
