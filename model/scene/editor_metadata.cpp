#include "model/scene/editor_metadata.h"

#include "model/scene/property_rows.h"

namespace topple {

std::vector<Property<EditorMetadata>> Traits<EditorMetadata>::properties() {
    using namespace rows;
    constexpr Section kLevel{QT_TRANSLATE_NOOP("Property", "In the outliner"), 91, true};
    constexpr Section kArrows{QT_TRANSLATE_NOOP("Property", "Arrows"), 8, true};
    return {
        row<&EditorMetadata::arrows, &Arrows::forces>("arrows.forces", QT_TRANSLATE_NOOP("Property", "Forces"), kArrows)
            .inGroup("arrows")
            .tip(QT_TRANSLATE_NOOP("Property", "Each force that acts on it")),
        row<&EditorMetadata::arrows, &Arrows::net>("arrows.net", QT_TRANSLATE_NOOP("Property", "Net force"), kArrows)
            .tip(QT_TRANSLATE_NOOP("Property", "The sum of the forces"))
            .inGroup("arrows"),
        row<&EditorMetadata::arrows, &Arrows::velocity>("arrows.velocity", QT_TRANSLATE_NOOP("Property", "Velocity"),
                                                        kArrows)
            .tip(QT_TRANSLATE_NOOP("Property", "That of the centre of mass"))
            .inGroup("arrows"),
        row<&EditorMetadata::arrows, &Arrows::acceleration>("arrows.acceleration",
                                                            QT_TRANSLATE_NOOP("Property", "Acceleration"), kArrows)
            .tip(QT_TRANSLATE_NOOP("Property", "That of the centre of mass"))
            .inGroup("arrows"),
        row<&EditorMetadata::arrows, &Arrows::components>("arrows.components",
                                                          QT_TRANSLATE_NOOP("Property", "Components"), kArrows)
            .inGroup("arrows")
            .tip(QT_TRANSLATE_NOOP("Property", "Along x and y; for the forces on a slope, along and across it")),
        row<&EditorMetadata::group>("group", QT_TRANSLATE_NOOP("Property", "Group"), kLevel)
            .tip(QT_TRANSLATE_NOOP("Property", "Items with the same group are picked together"))
            .counts(0, 200)
            .searchable(),
        row<&EditorMetadata::locked>("locked", QT_TRANSLATE_NOOP("Property", "Locked"), kLevel)
            .tip(QT_TRANSLATE_NOOP("Property", "It cannot be picked, moved or cut on the canvas")),
        row<&EditorMetadata::hidden>("hidden", QT_TRANSLATE_NOOP("Property", "Hidden"), kLevel)
            .tip(QT_TRANSLATE_NOOP("Property", "It is not drawn, but still acts")),
        row<&EditorMetadata::order>("order", QT_TRANSLATE_NOOP("Property", "Draw order"), kLevel)
            .within(1e9)
            .tip(QT_TRANSLATE_NOOP("Property", "Higher is in front. An image's adds to its body's")),
        row<&EditorMetadata::prefab, &PrefabLink::name>("prefab.name", QT_TRANSLATE_NOOP("Property", "Prefab"), kLevel)
            .inGroup("prefab")
            .counts(0, 200)
            .searchable()
            .untypable(),
        row<&EditorMetadata::prefab, &PrefabLink::copy>("prefab.copy", QT_TRANSLATE_NOOP("Property", "Copy"), {})
            .inGroup("prefab")
            .range(0, kMaxId)
            .untypable(),
        row<&EditorMetadata::prefab, &PrefabLink::part>("prefab.part", QT_TRANSLATE_NOOP("Property", "Part"), {})
            .inGroup("prefab")
            .range(0, kMaxId)
            .untypable(),
        row<&EditorMetadata::prefab, &PrefabLink::pivot, &Pose::position>("prefab.pivot",
                                                                          QT_TRANSLATE_NOOP("Property", "Pivot"), {})
            .inGroup("prefab")
            .within(4 * kFar, Unit::Metre)
            .untypable(),
        row<&EditorMetadata::prefab, &PrefabLink::pivot, &Pose::angle>(
            "prefab.angle", QT_TRANSLATE_NOOP("Property", "Pivot's angle"), {})
            .inGroup("prefab")
            .within(4 * kFar, Unit::Radian)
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
