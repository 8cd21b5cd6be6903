#pragma once

#include "model/scene/diagnostics/warnings.h"

namespace topple {

/// The misspelt handlers and members that the sources of its enabled scripts show, and then warningsOf() the scene.
std::vector<Warning> warningsWithScriptsOf(const Scene& scene);

} // namespace topple
