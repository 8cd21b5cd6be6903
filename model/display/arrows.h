#pragma once

#include "model/fields/arrow_scales.h"
#include "model/scene/look.h"
#include "model/scene/state/world_state.h"

namespace topple {

/// States the scales of the arrows that are in use, and the colours of rods.
std::vector<ShownValue> legendOf(const Scene& scene);
void addArrowMarks(std::vector<Look>& marks, const WorldState& state);

} // namespace topple
