#pragma once

#include "io/formats/base/report.h"
#include "model/scene/state/moment.h"

namespace topple {

/// Returns what a live page holds of a file: all that shows, and what the run needs of the rest. It runs as the file
/// does, bit for bit. The report names each script, hidden item and custom property that is kept.
SceneFile pageCopyOf(const SceneFile& file, Report& report);

} // namespace topple
