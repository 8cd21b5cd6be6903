#pragma once

#include "io/formats/format.h"
#include "model/edit/draft.h"

namespace topple {

/// Gives the draft's bodies the motion that an ammo.js state, a moment, rows of the stream or another scene has for
/// them, matching by id and then by name. What did not match goes into the report. Throws FileError.
void applyState(const QByteArray& bytes, const FormatOptions& options, Draft& draft, Report& report);

} // namespace topple
