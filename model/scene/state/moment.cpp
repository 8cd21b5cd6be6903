#include "model/scene/state/moment.h"

#include "model/scene/state/spawning.h"
#include "model/scene/structure.h"

namespace topple {

Scene sceneAt(Scene design, const Moment& moment) {
    for (const auto& [id, motion] : moment.bodies) {
        const Body* found = design.bodies.find(id);
        if (!found || !found->moves())
            continue;
        Body body = *found;
        body.start = motion;
        design.bodies.put(std::move(body));
    }
    const Scene original = design;
    ImagesByBody images = moment.spawned.empty() ? ImagesByBody() : imagesByBody(original);
    JointCopier joints;
    for (const SpawnedBody& spawned : moment.spawned) {
        if (const Body* templateBody = design.bodies.find(spawned.spawnInfo.templateId);
            templateBody && design.bodies.size() < kMaxBodies) {
            Body body = spawnedCopyOf(*templateBody, spawned.spawnInfo);
            body.start = spawned.motion;
            const BodyId id = design.bodies.add(std::move(body));
            joints.noteBody(spawned.spawnInfo, id);
            joints.noteNewId(spawned.id, id);
            design.metadata.set(id, {.order = design.metadata.of(spawned.spawnInfo.templateId).order});
            for (const Image* carried : images[spawned.spawnInfo.templateId]) {
                if (ofKind<Image>(design).size() == Traits<Image>::info.limit)
                    break;
                Image image = *carried;
                image.body = id;
                const EditorMetadata& itemMetadata = original.metadata.of(image.id);
                design.metadata.set(ofKind<Image>(design).add(std::move(image)),
                                    {.hidden = itemMetadata.hidden, .order = itemMetadata.order});
            }
        }
    }
    joints.copy(moment.spawnedJoints, original, design,
                [&](std::size_t, Joint joint) { return design.joints.add(std::move(joint)); });
    removeWithDependents(design, refsTo(moment.brokenJoints));
    removeWithDependents(design, refsTo(moment.removed));
    removeDangling(design); // A run's scene may have an emitter whose template has left.
    return design;
}

Scene sceneAsSaved(const SceneFile& file) {
    return sceneAt(file.design, file.moment.value_or(Moment()));
}

} // namespace topple
