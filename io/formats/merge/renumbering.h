#pragma once

#include "io/formats/merge/merge_input.h"

namespace topple {

/// Changes ids, and all that refers to them.
void renumber(SceneFile& file, const NewIds& ids);

/// Two branches hand out the same ids, numbers of prefabs' copies and parts, collision groups and names of groups. This
/// gives theirs others, with all that refers to them. An item that both added alike stays one. Adds a note for
/// each new id.
void renumberClashes(const Scene& base, const Scene& ours, MergeInput& theirs, Strings& notes);

} // namespace topple
