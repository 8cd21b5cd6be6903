#pragma once

#include "model/scene/look.h"
#include "model/scene/world_state.h"

namespace topple {

/// What is drawn on top of a body's shapes: its path, and the marks of conveyors and one-way shapes. Mostly empty.
Look trimOf(const Body& body);
/// Its bounds.
Look trimOf(const World& world);

/// What shows only at this step: sensors with something in them, and keyed thrusts at work.
std::vector<Look> marksOf(const WorldState& state);

} // namespace topple
