#pragma once

#include "model/scene/world_state.h"

namespace topple {

/// Gives a run's state what has no effect on a run as the design has it now, at whatever step. The images of a template
/// that has left ride on one of its copies, from which a DrawList dresses them all. An image that is the same as in
/// `shownBefore` stays the same object, so that it is no change to whoever draws it.
void takePresentation(WorldState& state, const Scene& design, const Table<Image>& shownBefore = {});

} // namespace topple
