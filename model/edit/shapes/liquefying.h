#pragma once

#include "model/edit/draft.h"
#include "model/edit/selected.h"

namespace topple {

/// Adds the liquid. The first in a scene gets that particle size, so that later ones do not change it.
LiquidId addLiquid(Draft& draft, Liquid liquid, float particleSize);

/// Replaces each body by pools of its outline, density and colour. Returns the pools.
Selected liquefy(Draft& draft, const std::set<BodyId>& bodies, float particleSize);

} // namespace topple
