#pragma once

#include "model/core/text.h"
#include "model/scene/scene.h"

namespace topple {

/// The keys that the scene's items are bound to, and the common ones that its scripts name, each once.
Strings keysOf(const Scene& scene);

/// Topple's name for a key that is spelled in another case, or as browsers spell it: "Up" for "up" and for "ArrowUp".
std::string standardKeyName(std::string_view name);

} // namespace topple
