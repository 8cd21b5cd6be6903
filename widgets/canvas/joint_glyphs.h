#pragma once

#include "model/scene/world_state.h"
#include "widgets/canvas/camera.h"
#include "widgets/canvas/surface.h"

namespace topple {

/// The line along which a joint is drawn and picked, from its end on body A to its end on body B.
Points pathOf(const WorldState& state, const Joint& joint);

/// Lines take the ink's edge. The joint need not be one of the state's.
void paintJoint(Surface& surface, const WorldState& state, const Joint& joint, const Camera& camera, const Ink& ink);

} // namespace topple
