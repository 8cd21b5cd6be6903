#pragma once

#include "model/scene/diagnostics/warnings.h"

namespace topple {

/// The warnings about scripts, formulas, liquids and prefabs, and then warningsOf() the scene.
std::vector<Warning> allWarningsOf(const Scene& scene);

} // namespace topple
