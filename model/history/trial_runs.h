#pragma once

#include "model/fields/trial_table.h"
#include "model/physics/common/backend.h"

namespace topple {

struct RangeResult {
    std::vector<TrialRow> rows;
    std::string notice; ///< What went wrong or was left out, if anything.
};

/// Runs the design from its start for each value of the table's range. A run gives a row at the first step at which the
/// table's condition becomes true. Without a condition it does when all has come to rest, or after ten seconds. The
/// function is told the share that is done, and returns whether to give up.
RangeResult runTrialRange(const Scene& design, const std::function<bool(double)>& stop);

} // namespace topple
