#pragma once

#include "model/fields/field.h"

namespace topple {

/// Returns the kind whose table in the scene holds these items. Shapes are held by bodies.
inline ItemKind holderOf(ItemKind kind) {
    return kind == ItemKind::Shape ? ItemKind::Body : kind;
}

/// Returns a field for each name among the custom properties of that kind's items, with the key "custom.NAME". A field
/// whose values are all numbers is a number, and any other is text. An empty cell means that the item lacks the
/// property.
Fields customFieldsOf(ItemKind kind, const Scene& scene);

/// Returns whether the custom fields may differ between the two scenes.
bool customFieldsMayDiffer(ItemKind kind, const Scene& before, const Scene& after);

} // namespace topple
