#include "model/scene/items/joint.h"

#include "model/scene/items/body.h"

namespace topple {

void rehome(Joint& joint, BodyId from, const Motion& fromPose, BodyId to, const Motion& toPose) {
    using enum JointType;
    if (joint.type == Gear || (joint.bodyA != from && joint.bodyB != from))
        return;
    const bool isA = joint.bodyA == from;
    const auto moved = [&](Vec2 local) { return toPose.transform().toLocal(fromPose.transform().toWorld(local)); };
    const float turn = toPose.angle - fromPose.angle;
    (isA ? joint.bodyA : joint.bodyB) = to;
    if (joint.type == Motor) {
        const Vec2 originShift = fromPose.transform().toLocal(toPose.position);
        joint.linearOffset =
            isA ? moved(joint.linearOffset) : joint.linearOffset + rotated(originShift, joint.angularOffset);
        joint.angularOffset += isA ? -turn : turn;
        return;
    }
    Vec2& anchor = isA ? joint.anchorA : joint.anchorB;
    anchor = moved(anchor);
    if (joint.type == Revolute || joint.type == Prismatic || joint.type == Weld)
        joint.referenceAngle += isA ? -turn : turn;
    if (isA && (joint.type == Prismatic || joint.type == Wheel))
        joint.axis = rotated(joint.axis, -turn);
}

Joint movedBy(Joint joint, const Pose& pose) {
    rehome(joint, kWorld, {pose.position, pose.angle}, kWorld, {});
    if (joint.type == JointType::Pulley) {
        joint.groundAnchorA = (pose * Pose{joint.groundAnchorA}).position;
        joint.groundAnchorB = (pose * Pose{joint.groundAnchorB}).position;
    }
    return joint;
}

} // namespace topple
