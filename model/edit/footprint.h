#pragma once

#include "model/scene/state/moment.h"

// Bytes of memory, for histories that keep within a cap. These err on the high side.

namespace topple {

/// What it takes to keep both versions of a scene, beyond keeping either.
std::size_t footprintOf(const Scene& before, const Scene& after);
std::size_t footprintOf(const Moment& moment);

} // namespace topple
