#pragma once

#include "model/scene/scene.h"

namespace topple {

struct Overlap {
    const Body* inner; ///< A dynamic one.
    const Body* outer;
};

/// The dynamic bodies that start with the middle of their largest shape inside a body that they collide with, or in the
/// ground that is drawn below a chain. The search around each body is bounded, so that all takes O(n log n) time; it
/// may miss an overlap in a heap of shapes that ignore each other. The scene must outlive the result.
std::vector<Overlap> deepOverlapsOf(const Scene& scene);

} // namespace topple
