#include "model/workspace/selection.h"

namespace topple {

void Selection::set(Selected items) {
    std::erase_if(items.spawned, std::not_fn(isSpawned_));
    std::ranges::copy_if(items.bodies, std::inserter(items.spawned, items.spawned.end()), isSpawned_);
    Kinds::forEach([&]<class Item>() {
        std::erase_if(ofKind<Item>(items), [&](auto id) { return !ofKind<Item>(scene_).contains(id); });
    });
    std::erase_if(items.shapes, [&](ShapeRef shape) {
        return !items.bodies.contains(shape.body) || shape.index >= scene_.bodies.find(shape.body)->shapes.size();
    });
    if (items == items_)
        return;
    items_ = std::move(items);
    Q_EMIT changed();
}

void Selection::follow(const Patch& patch) {
    const auto losesShapes = [](const Change<Body>& change) {
        return change.before && change.after->shapes.size() < change.before->shapes.size();
    };
    if (patch.removes() || std::ranges::any_of(patch.bodies, losesShapes))
        set(items_);
}

} // namespace topple
