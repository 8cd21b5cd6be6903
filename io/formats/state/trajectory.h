#pragma once

#include "io/formats/state/state_records.h"

namespace topple {

/// Whether the bytes begin as the CSV of `topple run --csv` does, also after a spreadsheet has saved it.
bool isTrajectory(const QByteArray& bytes);

/// Its rows of the last step. Throws FileError.
StateRecords readTrajectory(const QByteArray& bytes, Report& report);

} // namespace topple
