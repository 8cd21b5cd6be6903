#pragma once

#include "model/edit/draft.h"
#include "model/edit/selected.h"

#include <map>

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

/// The shapes of each piece of a body, in the body's frame.
using Pieces = std::vector<std::vector<Shape>>;

/// Each body keeps its first piece, or goes if that has no shapes. The other pieces become bodies that start where the
/// whole does, and that move as their part of it did. Returns the bodies that are left and the new ones.
std::set<BodyId> replaceByPieces(Draft& draft, const std::map<BodyId, Pieces>& bodies);

} // namespace topple
