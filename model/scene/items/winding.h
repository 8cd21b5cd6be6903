#pragma once

#include "model/scene/items/body.h"
#include "model/scene/items/joint.h"

namespace topple {

/// A wound string at some poses of its two bodies.
struct Winding {
    /// The offset leads from anchor A to anchor B. The string may point up to half a turn from where it starts.
    Winding(const Joint& joint, const Motion& startA, const Motion& startB, double angleA,
            std::array<double, 2> offset);

    std::array<double, 2> direction{}; ///< A unit vector along the free part, towards the load.
    double freeLength = 0;
    double stretch = 0; ///< How much longer the string would have to be than it is. It is negative while slack.

    /// From the wheel's anchor to where the string leaves it.
    Vec2 arm(const Joint& joint) const { return Vec2{float(-direction[1]), float(direction[0])} * joint.windRadius; }
};

} // namespace topple
