#pragma once

#include "model/fields/field.h"

namespace topple {

/// The kind in whose table of the scene the items are found.
inline ItemKind holderOf(ItemKind kind) {
    return kind == ItemKind::Shape ? ItemKind::Body : kind;
}

/// A field for each name among the custom properties of that kind's items, with the key "custom.NAME". One whose
/// values are all numbers is a number, and any other is text. An empty cell is a property that the item lacks.
Fields customFieldsOf(ItemKind kind, const Scene& scene);

/// Whether those may differ between the two.
bool customFieldsMayDiffer(ItemKind kind, const Scene& before, const Scene& after);

} // namespace topple
