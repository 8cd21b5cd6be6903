#pragma once

#include "widgets/panels/values/field.h"

namespace topple {

/// Null if there is none.
template <class Item>
const Item* referredItem(const Scene& scene, [[maybe_unused]] ItemRef ref) {
    if constexpr (std::is_same_v<Item, World>) {
        return &scene.world;
    } else if constexpr (std::is_same_v<Item, Joint>) {
        return scene.joints.find(ref.joint());
    } else if constexpr (std::is_same_v<Item, Body>) {
        return scene.bodies.find(ref.body());
    } else {
        const Body* body = scene.bodies.find(ref.body());
        return body && ref.index < body->shapes.size() ? &body->shapes[ref.index] : nullptr;
    }
}

/// Calls function(Item&) on the item, which must exist.
template <class Item, class Function>
void changeReferredItem(Draft& draft, [[maybe_unused]] ItemRef ref, const Function& function) {
    if constexpr (std::is_same_v<Item, World>)
        function(draft.scene.world);
    else if constexpr (std::is_same_v<Item, Joint>)
        draft.change(ref.joint(), function);
    else if constexpr (std::is_same_v<Item, Body>)
        draft.change(ref.body(), function);
    else
        draft.change(ref.body(), [&](Body& body) { function(body.shapes[ref.index]); });
}

/// Calls function.operator()<Item>() with the type that the kind stands for.
template <class Function>
auto withItemType(ItemKind kind, const Function& function) {
    switch (kind) {
    case ItemKind::Body: return function.template operator()<Body>();
    case ItemKind::Shape: return function.template operator()<Shape>();
    case ItemKind::Joint: return function.template operator()<Joint>();
    default: return function.template operator()<World>();
    }
}

} // namespace topple
