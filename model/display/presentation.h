#pragma once

#include "model/scene/state/world_state.h"

namespace topple {

/// Copies all that does not affect a run, such as labels and the view, from the latest design into a state of any step.
/// What scripts have changed of those stays.
///
/// The images of a template that has left move to one of its copies, where a DrawList finds them for all copies. An
/// image that equals the one in `shownBefore` stays the same object, so that painters see no change.
void applyPresentation(WorldState& state, const Scene& design, const Table<Image>& shownBefore = {});

} // namespace topple
