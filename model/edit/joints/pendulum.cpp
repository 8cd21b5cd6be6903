#include "model/edit/joints/pendulum.h"

namespace topple {
namespace {

/// A rope's limits decide its reach; its length plays no part.
bool isSlackRope(const Joint& joint) {
    return joint.enableLimit && !joint.isSpring();
}

Vec2 rodOf(const Pendulum& pendulum, const Motion& motion) {
    return motion.transform().toWorld(pendulum.anchor) - pendulum.pivot;
}

PartialMotion poseOnRod(const Pendulum& pendulum, Vec2 rod, float angle) {
    return PartialMotion::pose(pendulum.pivot + rod - rotated(pendulum.anchor, angle), angle);
}

template <class Place>
void placeBob(Draft& draft, BodyId bob, const Place& place) {
    const PartialMotion start = place(draft.scene.startOf(bob));
    draft.setMotion(bob, place(draft.motionOf(bob)));
    draft.change(bob, [&](Body& body) { body.start = start.appliedTo(body.start); });
}

} // namespace

std::optional<Pendulum> Pendulum::of(const Scene& scene, JointId id) {
    const Joint* joint = scene.joints.find(id);
    if (!joint || joint->type != JointType::Distance)
        return std::nullopt;
    const auto typeOf = [&](BodyId end) {
        const Body* body = scene.bodies.find(end);
        return body ? body->type : BodyType::Static;
    };
    const Vec2 down = length(scene.world.gravity) > 0 ? normalized(scene.world.gravity) : Vec2{0, -1};
    const auto hanging = [&](BodyId bob, Vec2 anchor, BodyId support, Vec2 pivot) -> std::optional<Pendulum> {
        if (typeOf(bob) != BodyType::Dynamic || typeOf(support) != BodyType::Static)
            return std::nullopt;
        return Pendulum{bob, anchor, scene.startOf(support).transform().toWorld(pivot), down};
    };
    const auto fromA = hanging(joint->bodyB, joint->anchorB, joint->bodyA, joint->anchorA);
    return fromA ? fromA : hanging(joint->bodyA, joint->anchorA, joint->bodyB, joint->anchorB);
}

float Pendulum::swingAngle(const Motion& motion) const {
    const Vec2 rod = rodOf(*this, motion);
    return polarAngle({dot(down, rod), cross(down, rod)});
}

void fitBobToLength(Draft& draft, JointId id) {
    const auto pendulum = Pendulum::of(draft.scene, id);
    if (!pendulum)
        return;
    const float wanted = draft.scene.joints.find(id)->length;
    placeBob(draft, pendulum->bob, [&](const Motion& motion) {
        const Vec2 rod = rodOf(*pendulum, motion);
        return poseOnRod(*pendulum, (length(rod) > 0 ? normalized(rod) : pendulum->down) * wanted, motion.angle);
    });
}

void releaseBobAt(Draft& draft, JointId id, float swingAngle) {
    const auto pendulum = Pendulum::of(draft.scene, id);
    if (!pendulum)
        return;
    const Joint& joint = *draft.scene.joints.find(id);
    const Vec2 rod = rotated(pendulum->down, swingAngle) * (isSlackRope(joint) ? joint.maxLength : joint.length);
    placeBob(draft, pendulum->bob, [&](const Motion& motion) {
        PartialMotion placed = poseOnRod(*pendulum, rod, motion.angle + swingAngle - pendulum->swingAngle(motion));
        placed.velocityX = placed.velocityY = placed.angularVelocity = 0;
        return placed;
    });
}

} // namespace topple
