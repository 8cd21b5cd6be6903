#include "model/edit/arrange/prefabs.h"

#include "model/core/text.h"
#include "model/edit/arrange/copying.h"
#include "model/edit/arrange/organising.h"
#include "model/edit/arrange/overrides.h"
#include "model/edit/arrange/transforming.h"

#include <ranges>

namespace topple {

std::map<std::string, PrefabCopies> prefabsOf(const Scene& scene) {
    std::map<std::string, PrefabCopies> prefabs;
    for (const ItemRef item : scene.metadata.items()) {
        if (const PrefabLink& link = scene.metadata.of(item).prefab; !link.name.empty())
            prefabs[link.name][link.copy][link.part] = item;
    }
    for (auto& [name, copies] : prefabs)
        std::erase_if(copies, [&](const auto& copy) { return !anchorOf(scene, copy.second); });
    std::erase_if(prefabs, [](const auto& prefab) { return prefab.second.empty(); });
    return prefabs;
}

const PrefabParts& plainestOf(const PrefabCopies& copies, const Scene& scene) {
    const auto oddity = [&](const PrefabCopies::value_type& copy) {
        std::size_t overrides = 0;
        for (const auto& [part, item] : copy.second)
            overrides += overridesOf(scene.metadata.of(item).prefab).size();
        return std::pair(-std::ssize(copy.second), overrides);
    };
    return std::ranges::min_element(copies, {}, oddity)->second;
}

const Body* anchorOf(const Scene& scene, const PrefabParts& parts) {
    for (const auto& [part, item] : parts) {
        if (item.kind == ItemKind::Body)
            return scene.bodies.find(item.body());
    }
    return nullptr;
}

Pose frameOf(const Scene& scene, const PrefabParts& parts) {
    const Body& anchor = *anchorOf(scene, parts);
    return anchor.start.pose() * scene.metadata.of(anchor.id).prefab.pivot;
}

void makePrefab(Draft& draft, const Selected& items, const std::string& name, Vec2 pivot) {
    if (items.bodies.empty())
        return draft.refuse("a prefab needs a body");
    if (name.empty())
        return draft.refuse("a prefab needs a name");
    unlinkCopies(draft, items.refs());
    if (prefabsOf(draft.scene).contains(name))
        return draft.refuse(fmt::format("this scene already has a prefab “{}”", firstCharacters(name, 40)));
    // The pivot is given among the bodies as they are now, and kept among them as they start.
    const BodyId first = *items.bodies.begin();
    const Pose frame = draft.scene.startOf(first).pose() * (draft.motionOf(first).pose().inverse() * Pose{pivot});
    const ItemRefs parts = everythingIn(copyOf(draft, items)).refs();
    setGroup(draft, parts, {});
    setGroup(draft, parts, GroupNames(draft.scene).take(name));
    int count = 0;
    for (const ItemRef item : parts) {
        const PrefabLink link{name, 1, ++count,
                              item.kind == ItemKind::Body ? draft.scene.startOf(item.body()).pose().inverse() * frame
                                                          : Pose()};
        draft.scene.metadata.change(item, [&](EditorMetadata& itemMetadata) { itemMetadata.prefab = link; });
        if (item.kind == ItemKind::Body)
            draft.change(item.body(), pinColor);
    }
}

Scene prefabOf(const Scene& scene, const std::string& name) {
    const PrefabParts parts = plainestOf(prefabsOf(scene).at(name), scene);
    const Pose frame = frameOf(scene, parts);
    Draft copy(copyOf({scene, nullptr}, Selected::of(refsTo(std::views::values(parts)))), nullptr);
    const Selected all = everythingIn(copy.scene);
    applyMapping(copy, all, {.shift = -frame.position, .pivot = frame.position, .turn = -frame.angle});
    setGroup(copy, all.refs(), name);
    setFlag(copy, all.refs(), &EditorMetadata::locked, false);
    return copy.scene;
}

void unlinkCopies(Draft& draft, const ItemRefs& items) {
    MetadataTable& metadata = draft.scene.metadata;
    std::set<std::pair<std::string, int>> copies;
    for (const ItemRef item : items) {
        if (const PrefabLink& link = metadata.of(item).prefab; !link.name.empty())
            copies.emplace(link.name, link.copy);
    }
    for (const ItemRef item : copies.empty() ? ItemRefs() : metadata.items()) {
        if (const PrefabLink& link = metadata.of(item).prefab; copies.contains({link.name, link.copy}))
            metadata.change(item, [](EditorMetadata& itemMetadata) { itemMetadata.prefab = {}; });
    }
}

} // namespace topple
