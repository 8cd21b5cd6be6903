#pragma once

#include "io/formats/merge/merge_input.h"

namespace topple {

// An item without an id gets one by its place in the file, so it may have another in each version.

/// For each item of the side that is also in the base, the id that it has there. Two items with typed ids are the same
/// if those are. Others are the same if they have the same name, or differ only in their names.
NewIds idsInBase(const MergeInput& base, const MergeInput& side);

/// Gives each item the same id in all three versions. Typed ids stay, unless two items claim one, which is noted.
void alignIds(MergeInput& base, MergeInput& ours, MergeInput& theirs, Strings& notes);

} // namespace topple
