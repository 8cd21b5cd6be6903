#pragma once

#include "model/scene/scene.h"

#include <set>

namespace topple {

/// A shape, by its body and its index in it.
struct ShapeRef {
    BodyId body{};
    std::size_t index = 0;

    auto operator<=>(const ShapeRef&) const = default;
};

template <class Item>
using IdSet = std::set<decltype(Item::id)>;

struct Selected {
    std::set<BodyId> bodies;
    std::set<JointId> joints;
    /// Narrows the selected bodies down to some of their shapes. Empty means all of them.
    std::set<ShapeRef> shapes;
    OtherKinds::Tuple<IdSet> others;
    /// Bodies that were spawned in the run. They are looked at and never edited, so only contains() and the refs() of a
    /// kind know them.
    std::set<BodyId> spawned;

    static Selected of(const ItemRefs& items);

    bool operator==(const Selected&) const = default;
    /// Shapes do not count.
    std::size_t size() const;
    bool empty() const { return size() == 0; }
    /// A shape is selected also as a part of a whole body.
    bool contains(ItemRef item) const;
    bool includes(const Selected& part) const;
    /// A shape brings its body.
    void add(ItemRef item);
    void erase(ItemRef item);
    /// All selected items but the shapes.
    ItemRefs refs() const;
    /// The selected items of one kind. The world is always selected.
    ItemRefs refs(ItemKind kind, const Scene& scene) const;
    std::vector<BodyId> bodyList() const { return {bodies.begin(), bodies.end()}; }
};

Selected everythingIn(const Scene& scene);

} // namespace topple
