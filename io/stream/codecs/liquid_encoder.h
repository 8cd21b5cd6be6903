#pragma once

#include "model/core/bytes.h"
#include "model/scene/state/liquid_surface.h"

namespace topple {

/// Viewers get the outlines of liquids, and no particles. resources/viewer/liquids.js reads them.
Bytes liquidsPayload(std::span<const LiquidSurface> surfaces);

} // namespace topple
