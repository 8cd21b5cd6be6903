#include "model/scene/editor_metadata.h"

#include "model/scene/items/property_rows.h"

namespace topple {

std::vector<Property<EditorMetadata>> Traits<EditorMetadata>::properties() {
    using namespace rows;
    constexpr Section kOutliner{"In the outliner", 91, true};
    constexpr Section kArrows{"Arrows", 8, true};
    return {
        row<&EditorMetadata::arrows, &Arrows::forces>("arrows.forces", "Forces", kArrows)
            .tip("Each force that acts on it"),
        row<&EditorMetadata::arrows, &Arrows::atPoints>("arrows.atPoints", "Where they act", kArrows)
            .since(3)
            .tip("Each force starts at its point of action, and not at the centre of mass"),
        row<&EditorMetadata::arrows, &Arrows::torques>("arrows.torques", "Torques", kArrows)
            .since(3)
            .tip("That of each force, about the centre of mass"),
        row<&EditorMetadata::arrows, &Arrows::net>("arrows.net", "Net force", kArrows).tip("The sum of the forces"),
        row<&EditorMetadata::arrows, &Arrows::velocity>("arrows.velocity", "Velocity", kArrows)
            .tip("That of the centre of mass"),
        row<&EditorMetadata::arrows, &Arrows::acceleration>("arrows.acceleration", "Acceleration", kArrows)
            .tip("That of the centre of mass"),
        row<&EditorMetadata::arrows, &Arrows::components>("arrows.components", "Components", kArrows)
            .tip("Along x and y; for the forces on a slope, along and across it"),
        row<&EditorMetadata::group>("group", "Group", kOutliner)
            .tip("Items with the same group are picked together")
            .counts(0, 200)
            .searchable(),
        row<&EditorMetadata::locked>("locked", "Locked", kOutliner)
            .tip("It cannot be picked, moved or cut on the canvas"),
        row<&EditorMetadata::hidden>("hidden", "Hidden", kOutliner).tip("It is not drawn, but still acts"),
        row<&EditorMetadata::order>("order", "Draw order", kOutliner)
            .within(1e9)
            .tip("Higher is in front. An image's adds to its body's"),
        row<&EditorMetadata::prefab, &PrefabLink::name>("prefab.name", "Prefab", kOutliner)
            .counts(0, 200)
            .searchable()
            .untypable(),
        row<&EditorMetadata::prefab, &PrefabLink::copy>("prefab.copy", "Copy", {}).range(0, kMaxId).untypable(),
        row<&EditorMetadata::prefab, &PrefabLink::part>("prefab.part", "Part", {}).range(0, kMaxId).untypable(),
        row<&EditorMetadata::prefab, &PrefabLink::pivot, &Pose::position>("prefab.pivot", "Pivot", {})
            .within(4 * kFar, Unit::Metre)
            .untypable(),
        row<&EditorMetadata::prefab, &PrefabLink::pivot, &Pose::angle>("prefab.angle", "Pivot's angle", {})
            .within(4 * kFar, Unit::Radian)
            .untypable(),
        row<&EditorMetadata::prefab, &PrefabLink::overrides>("prefab.overrides", "Overrides", {})
            .since(3)
            .counts(0, 10'000)
            .untypable(),
    };
}

void MetadataTable::set(ItemRef item, EditorMetadata itemMetadata) {
    if (itemMetadata != of(item))
        byKind_[std::size_t(item.kind)].set(item.id, std::move(itemMetadata));
}

ItemRefs MetadataTable::changesSince(const MetadataTable& older) const {
    ItemRefs items;
    for (std::size_t kind = 0; kind < byKind_.size(); ++kind) {
        byKind_[kind].forEachDifference(older.byKind_[kind],
                                        [&](std::uint32_t id, const EditorMetadata&, const EditorMetadata&) {
                                            items.emplace_back(ItemKind(kind), id);
                                        });
    }
    return items;
}

} // namespace topple
