#pragma once

#include "model/core/ids.h"

#include <algorithm>
#include <vector>

namespace topple {

/// Two bodies began or ceased to touch, or to overlap if one is a sensor, however many of their shapes take part.
struct ContactEvent {
    BodyId a{}; ///< The lower id.
    BodyId b{};
    bool begins = true;
    float impulse = 0; ///< In N·s along the normal, over the sub-step in which it began.
    bool sensor = false;

    bool operator==(const ContactEvent&) const = default;
};

/// A key for a pair of bodies, which is the same in either order.
inline std::uint64_t keyOfBodies(BodyId a, BodyId b) {
    return std::uint64_t(number(std::min(a, b))) << 32 | number(std::max(a, b));
}

/// What happened in a step, in order.
struct StepEvents {
    std::vector<ContactEvent> contacts; ///< It is filled only on request.
    std::vector<BodyId> strays;         ///< These bodies have passed the edge of the world.
    std::vector<JointId> broken;
};

} // namespace topple
