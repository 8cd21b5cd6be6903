#include "model/scene/state/moment.h"

#include "model/geometry/outline.h"
#include "model/scene/look.h"
#include "model/scene/state/fracture.h"
#include "model/scene/state/liquid_surface.h"
#include "model/scene/state/pools.h"
#include "model/scene/state/spawning.h"
#include "model/scene/structure.h"
#include "model/scene/validation.h"

namespace topple {

namespace {

/// Each body of liquid becomes a pool of that outline. Splashes are left out.
void replaceByPools(Scene& scene, const Moment& moment) {
    constexpr float kLeastParticles = 20;
    if (moment.step == 0 || moment.liquids.empty())
        return;
    Table<Liquid>& liquids = ofKind<Liquid>(scene);
    const std::shared_ptr<const Particles> particles = stateWithLiquids(scene, moment).particles;
    for (const Liquid& liquid : Table(liquids)) {
        Liquid pool{.id = liquid.id,
                    .name = liquid.name,
                    .density = liquid.density,
                    .viscosity = liquid.viscosity,
                    .color = liquid.color,
                    .particleSize = particles->size,
                    .extras = liquid.extras};
        bool replaces = liquid.type == LiquidType::Pool && liquid.enabled;
        for (const Points& loop : surfaceOf(*particles, [&](LiquidId id) { return id == liquid.id; }).loops) {
            pool.points = loop;
            for (int coarseness = 1; pool.points.size() > kMaxLookPoints; coarseness *= 2)
                pool.points = simplified(loop, float(coarseness) * particles->size / 8, true);
            if (signedArea(loop) < kLeastParticles * particles->size * particles->size ||
                !problemsOf(pool, scene).empty())
                continue;
            if (std::exchange(replaces, false))
                liquids.put(pool);
            else if (liquids.size() < Traits<Liquid>::info.limit)
                scene.metadata.set(liquids.add(pool), {.hidden = scene.metadata.of(liquid.id).hidden});
        }
        if (replaces)
            removeWithDependents(scene, {liquid.id});
    }
}

} // namespace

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
    std::vector<std::pair<const Fragment*, BodyId>> fragments;
    for (const SpawnedBody& spawned : moment.spawned) {
        if (const Body* templateBody = design.bodies.find(spawned.spawnInfo.templateId);
            templateBody && design.bodies.size() < kMaxBodies) {
            Body body = spawnedCopyOf(*templateBody, spawned.spawnInfo);
            body.start = spawned.motion;
            const BodyId id = design.bodies.add(std::move(body));
            joints.noteBody(spawned.spawnInfo, id);
            joints.noteNewId(spawned.id, id);
            if (spawned.spawnInfo.fragment)
                fragments.emplace_back(&*spawned.spawnInfo.fragment, id);
            const EditorMetadata whole = design.metadata.of(spawned.spawnInfo.templateId);
            const bool staysHidden = whole.hidden && spawned.spawnInfo.fragment &&
                                     std::ranges::count(moment.removed, spawned.spawnInfo.templateId) > 0;
            design.metadata.set(id, {.hidden = staysHidden, .order = whole.order});
            for (const Image* carried : images[spawned.spawnInfo.templateId]) {
                if (ofKind<Image>(design).size() == Traits<Image>::info.limit)
                    break;
                Image image = *carried;
                image.body = id;
                image.mode = spawned.spawnInfo.fragment ? ImageMode::Inside : image.mode;
                const EditorMetadata& itemMetadata = original.metadata.of(image.id);
                design.metadata.set(ofKind<Image>(design).add(std::move(image)),
                                    {.hidden = itemMetadata.hidden, .order = itemMetadata.order});
            }
        }
    }
    std::map<JointId, JointId> newJointIds;
    joints.copy(moment.spawnedJoints, original, design, [&](std::size_t index, Joint joint) {
        return newJointIds[moment.spawnedJoints[index].id] = design.joints.add(std::move(joint));
    });
    for (const auto& [fragment, id] : fragments) {
        Fragment renumbered = *fragment;
        for (JointEnd& end : renumbered.joints)
            end.joint = newJointIds.contains(end.joint) ? newJointIds.at(end.joint) : end.joint;
        attachJoints(design, renumbered, id);
    }
    replaceByPools(design, moment);
    removeWithDependents(design, refsTo(moment.brokenJoints));
    removeWithDependents(design, refsTo(moment.removed));
    removeDangling(design); // A run's scene may have an emitter whose template has left.
    return design;
}

Scene sceneAsSaved(const SceneFile& file) {
    return sceneAt(file.design, file.moment.value_or(Moment()));
}

} // namespace topple
