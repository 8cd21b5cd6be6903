#pragma once

#include "model/scene/look.h"
#include "model/scene/state/world_state.h"

namespace topple {

/// What shows only at this step, on top of the looks: lit sensors, thrusts at work, the strain in rods, arrows,
/// slingshots, the readings of gauges, live labels and the values of controls.
std::vector<Look> marksOf(const WorldState& state);

/// States the scales of the arrows that are in use, and the colours of rods.
std::vector<ShownValue> legendOf(const WorldState& world);
void addArrowMarks(std::vector<Look>& marks, const WorldState& state);

} // namespace topple
