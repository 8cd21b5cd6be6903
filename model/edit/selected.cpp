#include "model/edit/selected.h"

namespace topple {

Selected Selected::of(const ItemRefs& items) {
    Selected selected;
    for (const ItemRef item : items)
        selected.add(item);
    return selected;
}

std::size_t Selected::size() const {
    std::size_t count = 0;
    Kinds::forEach([&]<class Item>() { count += ofKind<Item>(*this).size(); });
    return count;
}

bool Selected::contains(ItemRef item) const {
    if (item.kind == ItemKind::Shape)
        return shapes.empty() ? bodies.contains(item.body()) : shapes.contains({item.body(), item.index});
    bool found = false;
    if (item.kind == ItemKind::Body && spawned.contains(item.body()))
        return true;
    withKind<Kinds>(item.kind, [&]<class Item>() { found = ofKind<Item>(*this).contains(item.idOf<Item>()); });
    return found;
}

bool Selected::includes(const Selected& part) const {
    return std::ranges::all_of(part.refs(), [this](ItemRef item) { return contains(item); });
}

void Selected::add(ItemRef item) {
    if (item.kind == ItemKind::Shape) {
        shapes.insert({item.body(), item.index});
        bodies.insert(item.body());
    }
    withKind<Kinds>(item.kind, [&]<class Item>() { ofKind<Item>(*this).insert(item.idOf<Item>()); });
}

void Selected::erase(ItemRef item) {
    if (item.kind == ItemKind::Body)
        spawned.erase(item.body());
    withKind<Kinds>(item.kind, [&]<class Item>() { ofKind<Item>(*this).erase(item.idOf<Item>()); });
}

ItemRefs Selected::refs() const {
    ItemRefs all;
    Kinds::forEach([&]<class Item>() { std::ranges::copy(ofKind<Item>(*this), std::back_inserter(all)); });
    return all;
}

ItemRefs Selected::refs(ItemKind kind, const Scene& scene) const {
    ItemRefs found(kind == ItemKind::World ? 1 : 0);
    withKind<Kinds>(kind, [&]<class Item>() { found = refsTo(ofKind<Item>(*this)); });
    if (kind == ItemKind::Body)
        found.insert(found.end(), spawned.begin(), spawned.end());
    if (kind != ItemKind::Shape)
        return found;
    for (const BodyId id : bodies) {
        for (ItemRef shape(kind, number(id)); scene.contains(shape); ++shape.index) {
            if (contains(shape))
                found.push_back(shape);
        }
    }
    return found;
}

Selected everythingIn(const Scene& scene) {
    Selected all;
    Kinds::forEach([&]<class Item>() {
        for (const Item& item : ofKind<Item>(scene))
            ofKind<Item>(all).insert(item.id);
    });
    return all;
}

} // namespace topple
