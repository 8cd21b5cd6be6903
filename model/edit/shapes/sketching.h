#pragma once

#include "model/edit/draft.h"
#include "model/edit/selected.h"
#include "model/geometry/track_parts.h"
#include "model/scene/scene.h"

// Bodies from points drawn in the world's frame. Whether they can be simulated is for validation to say.

namespace topple {

/// A dynamic body that grips well enough to be stacked or driven.
Body drawnBody(Shape shape, Vec2 position, float angle = 0);

/// A new scene is in auto accuracy, and has only a floor of the same material as drawn bodies.
Scene freshScene();

/// The body's origin is the centre of the outline's area.
Body polygonBody(const Points& outline);

/// A static line that is solid from above, whichever way it was drawn. A wall is solid from both sides.
/// The line is a curve, as curveThrough() takes it. One that has a top is filled down to that height.
Body terrainBody(Points curve, float bottom);

/// A static track that begins at the point.
Body trackBody(const TrackParts& parts, Vec2 start);

/// What a hand draws within the tolerance: smooth but for its corners. Of a stroke that crosses itself the largest
/// part is kept, unless it goes round twice, once within the other, and so makes a ring. Throws TooIntricate.
Body freehandBody(const Points& stroke, float tolerance);

/// Continues an open chain along a curve, given in the chain's frame, that begins at one of its ends.
void extendChain(Shape& chain, Points curve);

} // namespace topple
