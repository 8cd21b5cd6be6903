#include "io/formats/merge/identity.h"

#include "model/edit/arrange/overrides.h"
#include "model/scene/structure.h"

#include <deque>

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

template <class Item>
void matchByContent(const Scene& base, const Scene& side, NewIds& ids) {
    std::map<std::string, std::deque<const Item*>> unmatched; // The base's, by name.
    for (const Item& old : ofKind<Item>(base))
        unmatched[old.name].push_back(&old);
    const auto matchWhere = [&](const auto& isSame) {
        constexpr std::size_t kMostTried = 64; // Namesakes are mostly in the same order, and the time stays linear.
        for (Item item : ofKind<Item>(side)) {
            const ItemRef own = item.id;
            std::deque<const Item*>& namesakes = unmatched[item.name];
            for (std::size_t i = 0; !ids.contains(own) && i < std::min(namesakes.size(), kMostTried); ++i) {
                item.id = namesakes[i]->id;
                if (isSame(*namesakes[i], item)) {
                    ids[own] = number(item.id);
                    namesakes.erase(namesakes.begin() + std::ptrdiff_t(i));
                }
            }
        }
    };
    matchWhere(std::equal_to<Item>());
    matchWhere([](const Item&, const Item&) { return true; });
    std::uint32_t next = highestIdIn<Item>(base, side);
    for (const Item& item : ofKind<Item>(side))
        ids.try_emplace(item.id, ids.contains(item.id) ? 0 : ++next);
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

NewIds idsByContent(const Scene& base, const Scene& side, const std::set<ItemKind>& kinds) {
    NewIds ids;
    for (const ItemKind kind : kinds)
        withKind<Kinds>(kind, [&]<class Item>() { matchByContent<Item>(base, side, ids); });
    return ids;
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
