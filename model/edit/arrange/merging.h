#pragma once

#include "model/scene/items/kinds.h"

namespace topple {

// Three-way merges. Each takes an item, and an edit of another from `before` to `after`, and gives the item only what
// that edit has changed. Numbers that differ by no more than the slack count as unchanged.

bool isNear(const Value& a, const Value& b, float slack);
/// The coordinates of a vector are merged one by one.
Value mergedValue(const Value& own, const Value& before, const Value& after, float slack);
/// Custom properties and unknown keys are matched by name.
Extras mergedExtras(const Extras& own, const Extras& before, const Extras& after);
/// Shapes are matched by their place in `before`. A collision group stays the item's own while it keeps its sign.
std::vector<Shape> mergedShapes(const std::vector<Shape>& own, const std::vector<Shape>& before,
                                const std::vector<Shape>& after);

template <class Item>
Item mergedItem(Item own, const Item& before, const Item& after, float slack = 0) {
    // What only some types have makes sense as a whole, so it all comes with a new type.
    const bool isRetyped = typeBitOf(before) != typeBitOf(after);
    const Item original = own;
    for (const Property<Item>& property : propertiesOf<Item>()) {
        if (isRetyped && property.types != ~0U)
            property.set(own, property.get(after));
        else if (property.appliesTo(original) && property.appliesTo(after))
            property.set(own, mergedValue(property.get(original), property.get(before), property.get(after), slack));
    }
    own.extras = mergedExtras(own.extras, before.extras, after.extras);
    if constexpr (HasShapes<Item>)
        own.shapes = mergedShapes(own.shapes, before.shapes, after.shapes);
    if constexpr (requires { own.picture; })
        own.picture = before.picture == after.picture ? own.picture : after.picture;
    return own;
}

} // namespace topple
