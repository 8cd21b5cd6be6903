#pragma once

#include "model/scene/scene.h"

namespace topple {

/// The keys that the scene's items are bound to, and the common ones that its scripts name, each once.
QStringList keysOf(const Scene& scene);

} // namespace topple
