#pragma once

#include "model/edit/draft.h"

namespace topple {

/// Does to the other copies of a prefab what the draft has done to one: to its parts, their places within it, and which
/// parts it has. A new joint or rider that refers only to one copy becomes part of it.
///
/// Only what the draft has edited is passed on, and nothing that it has taken from the run. Each copy keeps its own
/// place, velocity, path, collision groups, names and overrides. One that the draft has changed itself is left alone.
void updateLinkedCopies(Draft& draft);

/// Gives the part the value that the other copies have, in place of its override. An empty key stands for them all.
void revertOverride(Draft& draft, ItemRef part, const std::string& key);

} // namespace topple
