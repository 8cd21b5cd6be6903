#pragma once

#include "io/formats/state/state_records.h"
#include "model/edit/draft.h"

namespace topple {

/// Matches by id and then by name. What did not match goes into the report. Throws FileError, and then changes nothing.
void applyStateRecords(const StateRecords& records, const FormatOptions& options, Draft& draft, Report& report);

} // namespace topple
