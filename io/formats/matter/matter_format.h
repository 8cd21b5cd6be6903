#pragma once

#include "io/formats/base/format.h"

namespace topple::matter {

/// Reads saved states and MatterTools exports. Throws FileError.
Scene readScene(const Json& root, const FormatOptions& options, Report& report);

/// The bare array for rectangles and circles under default gravity and filters, else an object with constraints.
QByteArray writeScene(const Scene& scene, const FormatOptions& options, Report& report);
/// Always the bare array.
QByteArray writeBareArray(const Scene& scene, const FormatOptions& options, Report& report);

} // namespace topple::matter
