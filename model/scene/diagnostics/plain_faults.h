#pragma once

#include "model/scene/diagnostics/warnings.h"

namespace topple {

/// Where plain accuracy is likely to part from the textbook, and auto does not. What any game level has, such as a
/// tiled floor with nothing sliding on it, is left out.
std::vector<Warning> plainFaultsOf(const Scene& scene);

} // namespace topple
