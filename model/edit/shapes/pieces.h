#pragma once

#include "model/edit/draft.h"

#include <set>

namespace topple {

/// The shapes of each piece of a body, in the body's frame.
using Pieces = std::vector<std::vector<Shape>>;

/// Each body keeps its first piece, or goes if that has no shapes. The other pieces become bodies that start where the
/// whole does, and that move as their part of it did. Returns the bodies that are left and the new ones.
std::set<BodyId> replaceByPieces(Draft& draft, const std::map<BodyId, Pieces>& bodies);

} // namespace topple
