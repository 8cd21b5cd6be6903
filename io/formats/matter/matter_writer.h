#pragma once

#include "io/formats/base/format.h"

namespace topple::matter {

/// The bare array for rectangles and circles under default gravity and filters, else an object with constraints.
QByteArray writeScene(const Scene& scene, const FormatOptions& options, Report& report);
/// Always the bare array.
QByteArray writeBareArray(const Scene& scene, const FormatOptions& options, Report& report);

} // namespace topple::matter
