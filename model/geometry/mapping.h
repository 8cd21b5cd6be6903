#pragma once

#include "model/geometry/vec2.h"

namespace topple {

/// A change of the plane: scaled and then turned about the pivot, then shifted.
struct Mapping {
    Vec2 shift;
    Vec2 pivot;
    float turn = 0;
    /// Along the axes at `frameAngle`. One of them at -1 mirrors. Otherwise they may differ only for a single body,
    /// whose angle the frame must have.
    Vec2 factors{1, 1};
    float frameAngle = 0;

    bool isRigid() const { return factors == Vec2{1, 1}; }
    bool mirrors() const { return factors.x * factors.y < 0; }
    Vec2 ofLocal(Vec2 v) const { return {v.x * factors.x, v.y * factors.y}; }
    Vec2 ofVector(Vec2 v) const { return rotated(ofLocal(rotated(v, -frameAngle)), frameAngle + turn); }
    /// Turns and mirrors a vector, but keeps its length.
    Vec2 ofDirection(Vec2 v) const { return turn == 0 && isRigid() ? v : normalized(ofVector(v)) * length(v) + Vec2{}; }
    Vec2 ofPoint(Vec2 p) const { return (isRigid() && turn == 0 ? p : pivot + ofVector(p - pivot)) + shift; }
    float ofAngle(float angle) const { return (mirrors() ? 2 * frameAngle - angle : angle) + turn; }
    float meanStretch() const { return std::sqrt(std::abs(factors.x * factors.y)); }

    /// The same change, as it is seen from within that frame.
    Mapping within(const Pose& frame) const {
        const Transform place(frame.position, frame.angle);
        return {place.unrotate(shift), place.toLocal(pivot), turn, factors, frameAngle - frame.angle};
    }
};

} // namespace topple
