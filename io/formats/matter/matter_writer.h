#pragma once

#include "io/formats/format.h"

namespace topple::matter {

/// A saved state: the bare array for rectangles and circles under default gravity and filters, else an object.
QByteArray writeScene(const Scene& scene, const FormatOptions& options, Report& report);

} // namespace topple::matter
