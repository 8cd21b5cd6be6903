#pragma once

#include "model/scene/scene.h"

// Bodies from points drawn in the world's frame. Whether they can be simulated is for validation to say.

namespace topple {

/// A dynamic body that grips well enough to be stacked or driven.
Body drawnBody(Shape shape, Vec2 position, float angle = 0);

/// Only a floor, of the same material as drawn bodies, in auto accuracy.
Scene freshScene();

/// With its origin at the centre of its area.
Body polygonBody(const Points& outline);

/// A static line that is solid from above, whichever way it was drawn. A wall is solid from both sides.
Body terrainBody(const Points& line);

/// Where the outline crosses itself, as a stroke that overshoots its start does, only the larger loop is kept.
Points withoutCrossings(Points outline);

} // namespace topple
