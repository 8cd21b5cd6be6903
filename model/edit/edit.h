#pragma once

#include "model/scene/scene.h"

namespace topple {

/// Some or all of a body's motion. What is left empty goes on as it is.
struct PartialMotion {
    std::optional<float> x;
    std::optional<float> y;
    std::optional<float> angle;
    std::optional<float> velocityX;
    std::optional<float> velocityY;
    std::optional<float> angularVelocity;
    std::optional<bool> awake;

    bool operator==(const PartialMotion&) const = default;

    static PartialMotion all(const Motion& motion);
    static PartialMotion pose(Vec2 position, float angle) { return {position.x, position.y, angle}; }
    static PartialMotion pose(const Pose& place) { return pose(place.position, place.angle); }

    /// A body that is moved or pushed wakes, unless `awake` says otherwise.
    Motion appliedTo(Motion motion) const;
    /// The same fields, with the values that they have in that motion.
    PartialMotion sameFieldsOf(const Motion& motion) const;
    /// Takes over the fields that the other has.
    void overlay(const PartialMotion& other);
};

struct MotionEdit {
    BodyId id{};
    PartialMotion motion;
};

/// What a run is told: the design from now on, and what changes in the moment.
struct Edit {
    Scene design;
    std::vector<MotionEdit> motions;

    /// Makes one edit of this and the next.
    void append(const Edit& later);
};

} // namespace topple
