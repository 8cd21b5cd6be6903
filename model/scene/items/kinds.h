#pragma once

#include "model/scene/items/body.h"
#include "model/scene/items/control.h"
#include "model/scene/items/emitter.h"
#include "model/scene/items/force.h"
#include "model/scene/items/gauge.h"
#include "model/scene/items/image.h"
#include "model/scene/items/joint.h"
#include "model/scene/items/label.h"
#include "model/scene/items/liquid.h"
#include "model/scene/items/pair.h"
#include "model/scene/items/script.h"
#include "model/scene/items/tracer.h"
#include "model/scene/items/world.h"

#include <tuple>

namespace topple {

template <class... Items>
struct KindList {
    static constexpr std::size_t kCount = sizeof...(Items);

    template <class... First>
    using After = KindList<First..., Items...>;
    template <template <class> class Part>
    using Tuple = std::tuple<Part<Items>...>;

    /// Calls visit.operator()<Item>() for each, in order.
    template <class Visit>
    static constexpr void forEach([[maybe_unused]] const Visit& visit) {
        (visit.template operator()<Items>(), ...);
    }
};

/// The one list of the kinds besides bodies and joints. A kind refers only to itself and to those before it. Add to
/// the end, as the stream numbers them.
using OtherKinds = KindList<Label, Force, Emitter, Script, Image, Tracer, Gauge, Control, Pair, Liquid>;

/// What a scene has a table of.
using Kinds = OtherKinds::After<Body, Joint>;
/// The kinds that have a Look. Bodies are drawn from their shapes.
using DrawnKinds = OtherKinds::After<Joint>;
/// All that has properties, in the order of ItemKind.
using ItemTypes = Kinds::After<World, Shape>;

template <class Item>
concept HasId = IsId<decltype(Item::id)>;

template <class Item>
concept HasShapes = requires(Item item) { item.shapes; };

/// Such an item lies in the frame of its `body`. Other items lie in the world's frame.
template <class Item>
concept RidesOnBody = requires(Item item) { item.body; };

/// The kind that an item's type, or the type of its id, stands for.
template <class Type>
inline constexpr ItemKind kKindOf = [] {
    std::size_t index = 0;
    std::size_t found = 0;
    ItemTypes::forEach([&]<class Item>() {
        if constexpr (HasId<Item>)
            found = std::is_same_v<Type, decltype(Item::id)> ? index : found;
        found = std::is_same_v<Type, Item> ? index : found;
        ++index;
    });
    return ItemKind(found);
}();

/// Calls visit.operator()<Item>() with the type that the kind stands for, if it is in the list.
template <class List = ItemTypes, class Visit>
void withKind(ItemKind kind, const Visit& visit) {
    List::forEach([&]<class Item>() {
        if (kKindOf<Item> == kind)
            visit.template operator()<Item>();
    });
}

KindInfo infoOf(ItemKind kind);

/// The part for one kind, of a scene, a patch or a selection.
template <class Item, class Whole>
auto& ofKind(Whole& whole) {
    if constexpr (std::is_same_v<Item, Body>)
        return whole.bodies;
    else if constexpr (std::is_same_v<Item, Joint>)
        return whole.joints;
    else
        return std::get<std::size_t(kKindOf<Item>) - std::size_t(ItemKind::Joint) - 1>(whole.others);
}

/// Anything that has properties: the world, an item by its id, or a shape by its body's id and its index.
struct ItemRef {
    ItemKind kind = ItemKind::World;
    std::uint32_t id = 0;
    std::uint32_t index = 0;

    ItemRef() = default;
    ItemRef(ItemKind of, std::uint32_t withId, std::uint32_t atIndex = 0) : kind(of), id(withId), index(atIndex) {}
    template <IsId Id>
    ItemRef(Id typed) : kind(kKindOf<Id>), id(number(typed)) {}

    auto operator<=>(const ItemRef&) const = default;
    template <class Item>
    auto idOf() const {
        return decltype(Item::id){id};
    }
    BodyId body() const { return BodyId{id}; }
    JointId joint() const { return JointId{id}; }
};

using ItemRefs = std::vector<ItemRef>;

/// Makes references of any range of ids.
ItemRefs refsTo(const auto& ids) {
    return {ids.begin(), ids.end()};
}

/// Calls visit(property, target) for each item that this one names.
template <class Item, class Visit>
void forEachReference(const Item& item, const Visit& visit) {
    for (const Property<Item>& property : referencesOf<Item>()) {
        const Value value = property.appliesTo(item) ? property.get(item) : Value();
        if (const auto* id = std::get_if<std::int64_t>(&value))
            visit(property, ItemRef(property.target, std::uint32_t(*id)));
    }
}

template <class Item>
BodyId carrierOf([[maybe_unused]] const Item& item) {
    if constexpr (RidesOnBody<Item>)
        return item.body;
    else
        return kWorld;
}

} // namespace topple
