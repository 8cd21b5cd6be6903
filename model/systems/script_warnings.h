#pragma once

#include "model/scene/diagnostics/warnings.h"

namespace topple {

/// The misspelt handlers and members that the sources of its enabled scripts show.
std::vector<Warning> scriptWarningsOf(const Scene& scene);

} // namespace topple
