#pragma once

#include "io/formats/merge/merge_input.h"

namespace topple {

/// The values of joints that nobody has typed, such as the length of a rod between two bodies. Some version leaves each
/// out, and the others do too, or hold what Topple would work out. They are no edits, so they take no part in the
/// merge, and follow from the merged bodies.
class ImpliedValues {
public:
    ImpliedValues(const MergeInput& base, const MergeInput& ours, const MergeInput& theirs);

    /// Gives a side's joints the base's values.
    void copyTo(Scene& side, const Scene& base) const;
    /// Throws FileError if that makes the scene invalid.
    void deriveIn(Scene& merged) const;

private:
    KeysByJoint keys_;
};

} // namespace topple
