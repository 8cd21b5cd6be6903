#include "model/scene/scene.h"

namespace topple {

std::pair<BodyId, BodyId> Scene::bodiesOf(const Joint& joint) const {
    if (joint.type != JointType::Gear)
        return {joint.bodyA, joint.bodyB};
    const auto driven = [this](JointId id) {
        const Joint* geared = joints.find(id);
        return geared ? geared->bodyB : kWorld;
    };
    return {driven(joint.joint1), driven(joint.joint2)};
}

Motion Scene::startOf(BodyId id) const {
    const Body* body = bodies.find(id);
    return body ? body->start : Motion{};
}

Patch patchBetween(const Scene& before, const Scene& after) {
    return {.world = before.world != after.world,
            .layers = before.layers != after.layers,
            .view = before.view != after.view,
            .bodies = after.bodies.changesSince(before.bodies),
            .joints = after.joints.changesSince(before.joints)};
}

} // namespace topple
