#include "model/scene/structure.h"

#include <QObject>

#include <unordered_map>
#include <unordered_set>

namespace topple {

void removeWithDependents(Scene& scene, std::span<const BodyId> bodies, std::span<const JointId> joints) {
    if (bodies.empty() && joints.empty())
        return;
    for (const BodyId id : bodies)
        scene.bodies.remove(id);
    for (const JointId id : joints)
        scene.joints.remove(id);

    const auto gone = [&](BodyId id) { return id != kWorld && !scene.bodies.contains(id); };
    const Table<Joint> remaining = scene.joints;
    for (const Joint& joint : remaining) {
        if (joint.type != JointType::Gear && (gone(joint.bodyA) || gone(joint.bodyB)))
            scene.joints.remove(joint.id);
    }
    for (const Joint& joint : remaining) {
        if (joint.type == JointType::Gear &&
            !(scene.joints.contains(joint.joint1) && scene.joints.contains(joint.joint2)))
            scene.joints.remove(joint.id);
    }

    if (scene.view.follow && gone(*scene.view.follow))
        scene.view.follow.reset();
    std::erase_if(scene.view.plots, [&](const Probe& probe) {
        return (probe.subject == Probe::Subject::Body && gone(BodyId{probe.id})) ||
               (probe.subject == Probe::Subject::Joint && !scene.joints.contains(JointId{probe.id}));
    });
}

Scene excerpt(const Scene& scene, std::span<const BodyId> bodies) {
    const std::unordered_set<BodyId> kept(bodies.begin(), bodies.end());
    std::vector<BodyId> others;
    for (const Body& body : scene.bodies) {
        if (!kept.contains(body.id))
            others.push_back(body.id);
    }
    Scene part = scene;
    part.view = {};
    removeWithDependents(part, others, {});
    return part;
}

std::vector<BodyId> assemblyOf(const Scene& scene, std::span<const BodyId> seeds) {
    std::unordered_multimap<BodyId, BodyId> neighbours;
    for (const Joint& joint : scene.joints) {
        const auto [a, b] = scene.bodiesOf(joint);
        neighbours.emplace(a, b);
        neighbours.emplace(b, a);
    }
    std::unordered_set<BodyId> seen;
    std::vector<BodyId> assembly;
    std::vector<BodyId> pending(seeds.begin(), seeds.end());
    while (!pending.empty()) {
        const Body* body = scene.bodies.find(pending.back());
        pending.pop_back();
        if (!body || !body->moves() || !seen.insert(body->id).second)
            continue;
        assembly.push_back(body->id);
        for (auto [next, end] = neighbours.equal_range(body->id); next != end; ++next)
            pending.push_back(next->second);
    }
    return assembly;
}

bool countsWholeTurns(const Joint& joint) {
    using enum JointType;
    return joint.type == Weld || joint.type == Prismatic || joint.type == Motor ||
           (joint.type == Revolute && joint.enableLimit);
}

QString whyGearIsIdle(const Scene& scene, const Joint& gear) {
    for (const JointId id : {gear.joint1, gear.joint2}) {
        const Joint* joint = scene.joints.find(id);
        if (!joint)
            return QObject::tr("joint %1 does not exist").arg(number(id));
        const Body* base = scene.bodies.find(joint->bodyA);
        const Body* driven = scene.bodies.find(joint->bodyB);
        if (!driven || driven->type != BodyType::Dynamic)
            return QObject::tr("body B of %1 is not dynamic").arg(describe(*joint));
        if (!driven->enabled || (base && !base->enabled))
            return QObject::tr("a body of %1 is disabled").arg(describe(*joint));
    }
    const auto [a, b] = scene.bodiesOf(gear);
    return a == b ? QObject::tr("both of its joints drive the same body") : QString();
}

} // namespace topple
