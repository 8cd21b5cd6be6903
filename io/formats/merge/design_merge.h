#pragma once

#include "model/scene/scene.h"

namespace topple {

/// The side that wins the conflicts.
enum class MergeSide : std::uint8_t { Ours, Theirs };

/// Merges three designs whose ids do not clash, and adds the conflicts to the list. Throws FileError if the values of
/// the two sides are not valid together.
Scene mergeDesigns(const Scene& base, Scene ours, Scene theirs, MergeSide winner, Strings& conflicts);

} // namespace topple
