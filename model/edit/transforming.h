#pragma once

#include "model/edit/draft.h"
#include "model/edit/selection.h"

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
    Vec2 ofPoint(Vec2 p) const { return (isRigid() && turn == 0 ? p : pivot + ofVector(p - pivot)) + shift; }
    float ofAngle(float angle) const { return (mirrors() ? -angle : angle) + turn; }
};

/// Maps the bodies from where they are now. Joints among them, pins to the world and the given joints go along,
/// limits and motors included.
void applyMapping(Draft& draft, const Selected& items, const Mapping& mapping);

/// Moves the joint's ends on one body to another body or pose, leaving the joint as it is in the world.
void rehome(Joint& joint, BodyId from, const Motion& fromPose, BodyId to, const Motion& toPose);

/// Around the bodies as they are now.
Bounds boundsOf(const Draft& draft, const std::set<BodyId>& bodies);

} // namespace topple
