#include "model/scene/scene.h"

#include <QObject>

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

QString describe(std::span<const BodyId> bodies, const Scene& scene) {
    constexpr std::size_t kNamed = 3;
    QStringList names;
    for (const BodyId id : bodies.first(std::min(kNamed, bodies.size())))
        names << describe(*scene.bodies.find(id));
    const QString list = names.join(", ");
    return bodies.size() > kNamed ? QObject::tr("%1 and %2 more").arg(list, QString::number(bodies.size() - kNamed))
                                  : list;
}

Patch patchBetween(const Scene& before, const Scene& after) {
    return {.world = before.world != after.world,
            .layers = before.layers != after.layers,
            .view = before.view != after.view,
            .bodies = after.bodies.changesSince(before.bodies),
            .joints = after.joints.changesSince(before.joints)};
}

} // namespace topple
