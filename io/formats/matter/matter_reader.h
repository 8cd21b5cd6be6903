#pragma once

#include "io/formats/base/format.h"

namespace topple::matter {

/// Reads saved states and MatterTools exports. Throws FileError.
Scene readScene(const Json& root, const FormatOptions& options, Report& report);

} // namespace topple::matter
