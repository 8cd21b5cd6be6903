#pragma once

#include "io/formats/format.h"

namespace topple::matter {

/// Whether this is a MatterTools export: a table whose first entry is a composite that refers to the others.
bool isReferenceTable(const Json& root);

/// Reads saved states and MatterTools exports. Throws FileError.
Scene readScene(const Json& root, const FormatOptions& options, Report& report);

} // namespace topple::matter
