#pragma once

#include "model/core/text.h"
#include "model/scene/scene.h"

namespace topple {

/// The keys that the scene's items are bound to, and the common ones that its scripts name, each once.
Strings keysOf(const Scene& scene);

} // namespace topple
