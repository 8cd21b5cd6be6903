#pragma once

#include "model/edit/draft.h"

#include <set>

// Topple places a body by its origin, and Matter.js by the centre of its shapes.

namespace topple::matter {

/// The pose that the export gives a body, within the body's frame.
Pose centreAtScale(const Body& body, double pixelsPerMetre);
/// The same at the stream's scale.
Pose centreOf(const Body& body);

using CentreCache = BodyCache<Pose, centreOf>;

/// Moves the origins of those that are off centre.
void centreOrigins(Draft& draft, const std::set<BodyId>& bodies);

} // namespace topple::matter
