#pragma once

#include "model/core/shared_array.h"
#include "model/scene/items/kinds.h"

namespace topple {

/// Makes an item one part of one copy of a prefab.
struct PrefabLink {
    std::string name; ///< Empty for an item that is not linked.
    int copy = 0;
    int part = 0;          ///< The same in every copy.
    Pose pivot;            ///< For a body: the copy's frame, within the body's.
    std::string overrides; ///< The keys of the values that this part has for itself, as in "density, color".

    bool operator==(const PrefabLink&) const = default;
};

/// The arrows that are drawn on a body.
struct Arrows {
    bool forces = false;
    bool net = false;
    bool velocity = false;
    bool acceleration = false;
    bool components = false;
    bool torques = false;
    bool atPoints = false; ///< Each force starts where it acts, and not at the centre of mass.

    bool operator==(const Arrows&) const = default;
    bool any() const { return forces || net || velocity || acceleration || torques; }
};

/// How the author has arranged an item. It has no effect on a run, and so stands beside the item.
struct EditorMetadata {
    std::string group; ///< A group is all that has its name.
    bool locked = false;
    bool hidden = false;
    float order = 0;
    PrefabLink prefab;
    Arrows arrows;

    bool operator==(const EditorMetadata&) const = default;
    bool isLinked() const { return !prefab.name.empty(); }
};

template <>
struct Traits<EditorMetadata> {
    static std::vector<Property<EditorMetadata>> properties();
};

/// The editor metadata of a scene's items. Copying is free.
class MetadataTable {
public:
    const EditorMetadata& of(ItemRef item) const { return byKind_[std::size_t(item.kind)].get(item.id); }
    void set(ItemRef item, EditorMetadata itemMetadata);
    /// Calls function(EditorMetadata&) on a copy and stores it.
    template <class Function>
    void change(ItemRef item, const Function& function) {
        EditorMetadata itemMetadata = of(item);
        function(itemMetadata);
        set(item, std::move(itemMetadata));
    }

    /// The items whose metadata differs, in order.
    ItemRefs changesSince(const MetadataTable& older) const;
    ItemRefs items() const { return changesSince({}); }
    bool operator==(const MetadataTable& other) const { return changesSince(other).empty(); }

private:
    std::array<SharedArray<EditorMetadata>, ItemTypes::kCount> byKind_;
};

} // namespace topple
