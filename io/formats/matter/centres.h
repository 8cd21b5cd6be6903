#pragma once

#include "model/edit/draft.h"

#include <set>

// Topple places a body by its origin, and Matter.js by the centre of its shapes.

namespace topple::matter {

/// The pose that the export gives a body, within the body's frame.
Pose centreAtScale(const Body& body, double pixelsPerMetre);
/// Returns that pose at the stream's scale.
Pose centreOf(const Body& body);

using CentreCache = BodyCache<Pose, centreOf>;

/// Moves each body's origin to the centre of its shapes.
void centreOrigins(Draft& draft, const std::set<BodyId>& bodies);

} // namespace topple::matter
