#pragma once

#include "model/edit/draft.h"
#include "model/edit/selected.h"
#include "model/geometry/mapping.h"

namespace topple {

/// Maps the bodies from where they are now. Joints among them, pins to the world and the given joints go along,
/// limits and motors included, as do the other given items and those that ride on the bodies.
void applyMapping(Draft& draft, const Selected& items, const Mapping& mapping);

/// Puts an item of the other kinds on another body. It stays as it is in the world.
template <class Item>
void rehome([[maybe_unused]] Item& item, [[maybe_unused]] const Pose& fromPose, [[maybe_unused]] BodyId to,
            [[maybe_unused]] const Pose& toPose) {
    if constexpr (RidesOnBody<Item>) {
        if (!findProperty(item, "body"))
            return;
        const Pose change = toPose.inverse() * fromPose;
        Traits<Item>::transform(item, {.shift = change.position, .turn = change.angle});
        item.body = to;
    }
}

/// Calls change(item) on each item of the other kinds that rides on one of the bodies, which are a set or a map.
template <class Bodies, class Function>
void changeRiders(Draft& draft, const Bodies& bodies, const Function& change) {
    OtherKinds::forEach([&]<class Item>() {
        if constexpr (RidesOnBody<Item>) {
            for (const Item& item : Table<Item>(ofKind<Item>(draft.scene))) {
                if (bodies.contains(item.body))
                    draft.change(item.id, change);
            }
        }
    });
}

/// The bounds of the bodies as they are now.
Bounds boundsOf(const Draft& draft, const std::set<BodyId>& bodies);
/// The bounds of the bodies and of the other items' spots.
Bounds boundsOf(const Draft& draft, const Selected& items);

} // namespace topple
