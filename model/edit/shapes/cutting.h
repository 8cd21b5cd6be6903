#pragma once

#include "model/edit/draft.h"
#include "model/edit/selected.h"

namespace topple {

// Edits that change what bodies cover. Places are in the world's frame, and the bodies as they are now. A piece that
// comes off is a body of its own, which moves as that part of the whole did and takes the joints and riders on it.
// Each returns the bodies that it changed or made, and refuses the draft if the outlines are too intricate.

/// Cuts along the line. A body that does not fall apart is left as it is.
std::set<BodyId> cutAlong(Draft& draft, const std::set<BodyId>& bodies, const Points& line);

/// Takes away what a round brush covers along the line.
std::set<BodyId> eraseAlong(Draft& draft, const std::set<BodyId>& bodies, const Points& line, float width);

/// Takes the tool's shapes out of the bodies, and removes the tool.
std::set<BodyId> subtractBody(Draft& draft, const std::set<BodyId>& bodies, BodyId tool);

/// Makes one body of them, with one outline where solid shapes overlap.
std::set<BodyId> uniteBodies(Draft& draft, const std::set<BodyId>& bodies);

/// Makes a body of each shape.
std::set<BodyId> splitBodies(Draft& draft, const std::set<BodyId>& bodies);

} // namespace topple
