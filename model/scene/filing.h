#pragma once

#include "model/scene/kinds.h"
#include "model/scene/shared_array.h"

namespace topple {

/// Makes an item one part of one copy of a prefab.
struct PrefabLink {
    QString name; ///< Empty for an item that is not linked.
    int copy = 0;
    int part = 0; ///< The same in every copy.
    Pose pivot;   ///< For a body: the copy's frame, within the body's.

    bool operator==(const PrefabLink&) const = default;
};

/// Those that are drawn on a body.
struct Arrows {
    bool forces = false;
    bool net = false;
    bool velocity = false;
    bool acceleration = false;
    bool components = false;

    bool operator==(const Arrows&) const = default;
    bool any() const { return forces || net || velocity || acceleration; }
};

/// How the author has arranged an item. It has no effect on a run, and so stands beside the item.
struct Filing {
    QString group; ///< A group is all that has its name.
    bool locked = false;
    bool hidden = false;
    float order = 0;
    PrefabLink prefab;
    Arrows arrows;

    bool operator==(const Filing&) const = default;
    bool isLinked() const { return !prefab.name.isEmpty(); }
};

template <>
struct Traits<Filing> {
    static std::vector<Property<Filing>> properties();
};

/// Those of a scene's items. Copying is free.
class Filings {
public:
    const Filing& of(ItemRef item) const { return byKind_[std::size_t(item.kind)].get(item.id); }
    void set(ItemRef item, Filing filing);
    /// Calls function(Filing&) on a copy and stores it.
    template <class Function>
    void change(ItemRef item, const Function& function) {
        Filing filing = of(item);
        function(filing);
        set(item, std::move(filing));
    }

    /// The items whose filing differs, in order.
    ItemRefs changesSince(const Filings& older) const;
    ItemRefs filed() const { return changesSince({}); }
    bool operator==(const Filings& other) const { return changesSince(other).empty(); }

private:
    std::array<SharedArray<Filing>, ItemTypes::kCount> byKind_;
};

} // namespace topple
