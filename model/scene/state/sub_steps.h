#pragma once

#include "model/scene/scene.h"

namespace topple {

inline constexpr int kMaxSubSteps = 256;

/// What auto accuracy chooses its sub-steps from.
struct BodyCounts {
    int moving = 0;
    int small = 0; ///< Of the moving bodies.

    /// A sign of -1 takes the body off again.
    void count(const Body& body, int sign = 1);
    static BodyCounts of(const Scene& scene);
};

/// The world's typed sub-steps, if any. Otherwise plain takes 1, and auto takes fewer the more bodies move.
int subStepsOf(const World& world, const BodyCounts& bodyCounts);

/// Half the thickness of a solid shape where it is thinnest, or near that. 0 for a chain.
float minExtentOf(const Shape& shape);
/// The greatest such extent among the body's shapes.
float minExtentOf(const Body& body);

} // namespace topple
