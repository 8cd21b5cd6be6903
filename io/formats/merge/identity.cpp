#include "io/formats/merge/identity.h"

#include "model/edit/arrange/overrides.h"
#include "model/scene/structure.h"

namespace topple {
namespace {

template <class Item>
std::uint32_t highestIdIn(const Scene& one, const Scene& other) {
    std::uint32_t highest = 0;
    for (const Scene* scene : {&one, &other}) {
        for (const Item& item : ofKind<Item>(*scene))
            highest = std::max(highest, number(item.id));
    }
    return highest;
}

template <class Item>
bool isAnotherItem(const Item& old, const Item& item) {
    std::size_t differences = keysThatDiffer(old, item, 0).size();
    if constexpr (std::is_same_v<Item, Body>)
        differences += old.start == item.start ? 0 : 1;
    ItemRefs before;
    ItemRefs after;
    forEachReference(old, [&](const PropertyInfo&, ItemRef target) { before.push_back(target); });
    forEachReference(item, [&](const PropertyInfo&, ItemRef target) { after.push_back(target); });
    return old.name != item.name && differences + (before == after ? 0 : 1) >= 2;
}

} // namespace

std::set<ItemRef> itemsReliedOn(const Scene& base, const Scene& side) {
    ItemRefs pending;
    Kinds::forEach([&]<class Item>() {
        for (const Item& item : ofKind<Item>(side)) {
            const Item* old = base.find<Item>(item.id);
            if (!old || *old != item || base.metadata.of(item.id) != side.metadata.of(item.id))
                pending.emplace_back(item.id);
        }
    });
    if (side.view.follow && side.view.follow != base.view.follow && side.bodies.contains(*side.view.follow))
        pending.emplace_back(*side.view.follow);
    std::set<ItemRef> needed;
    while (!pending.empty()) {
        const ItemRef item = pending.back();
        pending.pop_back();
        if (needed.insert(item).second) {
            withKind<Kinds>(item.kind, [&]<class Item>() {
                forEachReference(*side.find<Item>(item),
                                 [&](const PropertyInfo&, ItemRef target) { pending.push_back(target); });
            });
        }
    }
    std::erase_if(needed, [&](ItemRef item) { return !base.contains(item); });
    return needed;
}

NewIds idsOfReplacements(const Scene& base, const Scene& side, const Scene& other) {
    const std::set<ItemRef> reliedOn = itemsReliedOn(base, other);
    NewIds ids;
    Kinds::forEach([&]<class Item>() {
        std::uint32_t next = std::max(highestIdIn<Item>(base, side), highestIdIn<Item>(base, other));
        std::map<std::uint32_t, const Item*, std::greater<>> lastFirst;
        for (const Item& old : ofKind<Item>(base))
            lastFirst[number(old.id)] = &old;
        for (const auto& [id, old] : lastFirst) {
            const Item* item = side.find<Item>(old->id);
            if (item && !isAnotherItem(*old, *item))
                break;
            if (item && reliedOn.contains(old->id) && next < kMaxId)
                ids[old->id] = ++next;
        }
    });
    return ids;
}

} // namespace topple
