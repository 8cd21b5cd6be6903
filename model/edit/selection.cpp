#include "model/edit/selection.h"

namespace topple {

void Selection::set(Selected items) {
    std::erase_if(items.bodies, [&](BodyId id) { return !scene_.bodies.contains(id); });
    std::erase_if(items.joints, [&](JointId id) { return !scene_.joints.contains(id); });
    std::erase_if(items.shapes, [&](ShapeRef shape) {
        return !items.bodies.contains(shape.body) || shape.index >= scene_.bodies.find(shape.body)->shapes.size();
    });
    if (items == items_)
        return;
    items_ = std::move(items);
    Q_EMIT changed();
}

void Selection::follow(const Patch& patch) {
    const auto losesBody = [](const Change<Body>& change) {
        return change.before && (!change.after || change.after->shapes.size() < change.before->shapes.size());
    };
    if (std::ranges::any_of(patch.bodies, losesBody) ||
        std::ranges::any_of(patch.joints, [](const Change<Joint>& change) { return !change.after; }))
        set(items_);
}

} // namespace topple
