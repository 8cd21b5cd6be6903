#pragma once

#include "model/scene/state/liquid_surface.h"
#include "model/scene/state/world_state.h"
#include "widgets/painting/camera.h"
#include "widgets/painting/surface.h"

namespace topple {

/// Draws the liquids of successive states. It traces their surfaces anew only when they have changed.
class LiquidPainter {
public:
    void paint(Surface& surface, const WorldState& state, const Camera& camera);

private:
    SurfaceCache surfaces_;
};

} // namespace topple
