#pragma once

#include "io/formats/json/json_writer.h"
#include "model/scene/state/world_state.h"

namespace topple {

/// The table of trials, for a spreadsheet.
Bytes trialsAsCsv(const WorldState& state);

/// Writes the member "trials" into an open object, with the fit worked out, if the scene has such a table.
void describeTrials(JsonWriter& out, const WorldState& state);

} // namespace topple
