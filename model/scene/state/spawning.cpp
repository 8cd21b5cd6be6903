#include "model/scene/state/spawning.h"

#include "model/scene/state/fracture.h"
#include "model/scene/validation.h"

namespace topple {

Body spawnedCopyOf(Body templateBody, const SpawnInfo& spawnInfo) {
    constexpr std::int32_t kFirstGroup = 1'000'000'000;
    constexpr std::int32_t kGroupsOfACopy = 1000;
    if (spawnInfo.fragment)
        templateBody = bodyOf(*spawnInfo.fragment, std::move(templateBody));
    templateBody.enabled = true;
    for (Shape& shape : spawnInfo.prefabCopy ? std::span(templateBody.shapes) : std::span<Shape>()) {
        const std::int32_t first =
            kFirstGroup + kGroupsOfACopy * std::int32_t(number(*spawnInfo.prefabCopy) % kSpawnedIdCount);
        shape.group = shape.group % kGroupsOfACopy + (shape.group < 0 ? -first : shape.group > 0 ? first : 0);
    }
    return templateBody;
}

void JointCopier::noteBody(const SpawnInfo& spawnInfo, BodyId id) {
    if (spawnInfo.prefabCopy)
        ids_[{*spawnInfo.prefabCopy, spawnInfo.templateId}] = number(id);
}

Joint JointCopier::weldOf(const SpawnedJoint& spawned) const {
    const auto idOf = [this](BodyId id) { return newIds_.contains(id) ? newIds_.at(id) : id; };
    return {.id = spawned.id,
            .type = JointType::Weld,
            .bodyA = idOf(spawned.stuck->first),
            .bodyB = idOf(spawned.stuck->second),
            .anchorA = spawned.shift.position,
            .referenceAngle = spawned.shift.angle};
}

void JointCopier::copy(std::span<const SpawnedJoint> joints, const Scene& design, const Scene& target,
                       const std::function<JointId(std::size_t, Joint)>& add) {
    for (const bool areGears : {false, true}) {
        for (std::size_t index = 0; index < joints.size(); ++index) {
            const SpawnedJoint& spawned = joints[index];
            if (spawned.stuck) {
                const Joint weld = weldOf(spawned);
                if (!areGears && !target.contains(weld.id) && target.bodies.contains(weld.bodyA) &&
                    target.bodies.contains(weld.bodyB) && problemsOf(weld, target).empty())
                    add(index, weld);
                continue;
            }
            const Joint* original = design.joints.find(spawned.templateId);
            if (!original || (original->type == JointType::Gear) != areGears || target.contains(spawned.id))
                continue;
            Joint joint = movedBy(*original, spawned.shift);
            joint.id = spawned.id;
            bool isWhole = true;
            forEachReference(*original, [&](const Property<Joint>& property, ItemRef part) {
                const auto copy = ids_.find({spawned.prefabCopy, part});
                isWhole &= copy != ids_.end();
                if (isWhole)
                    property.set(joint, std::int64_t(copy->second));
            });
            if (isWhole && problemsOf(joint, target).empty())
                ids_[{spawned.prefabCopy, spawned.templateId}] = number(add(index, std::move(joint)));
        }
    }
}

} // namespace topple
