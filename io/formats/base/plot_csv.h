#pragma once

#include "model/history/recording.h"

namespace topple {

/// Returns the plots as CSV, with a line for each step at which something was recorded, in the units that people see.
Bytes plotsAsCsv(std::span<const Plot> plots, const Scene& design, const Recording& recording, bool withGhost);

} // namespace topple
