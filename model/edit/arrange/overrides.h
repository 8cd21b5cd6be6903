#pragma once

#include "model/edit/arrange/merging.h"
#include "model/edit/draft.h"

#include <set>

namespace topple {

// An override is a value that one copy of a prefab has for itself. An edit of it stays in that copy, and an edit of the
// other copies passes it by.
//
// Its key is that of a property of the part, or of the part's shapes; "custom." and a name; "shapes" for a body whose
// shapes are others; or "position" for where a body lies within the copy.

using OverrideKeys = std::set<std::string>;

inline const std::string kPlaceOverride = "position";

OverrideKeys overridesOf(const PrefabLink& link);
void setOverrides(MetadataTable& metadata, ItemRef part, const OverrideKeys& keys);

/// The override that covers a field of the inspector, such as "center.x" of a shape. Empty if the part has none.
std::string overrideOfField(const PrefabLink& link, const std::string& fieldKey);

void copyCustomValues(Extras& extras, const Extras& other, const OverrideKeys& keys);
OverrideKeys customKeysThatDiffer(const Extras& one, const Extras& other);

/// Gives the item the other's values for these keys.
template <class Item>
void copyValues(Item& item, const Item& other, const OverrideKeys& keys) {
    for (const Property<Item>& property : keys.empty() ? std::span<const Property<Item>>() : propertiesOf<Item>()) {
        if (keys.contains(property.name()) && property.effect != Effect::Motion &&
            property.kind != ValueKind::Reference && !property.fixed)
            property.set(item, property.get(other));
    }
    copyCustomValues(item.extras, other.extras, keys);
    if constexpr (HasShapes<Item>) {
        if (keys.contains("shapes"))
            item.shapes = other.shapes;
        for (std::size_t index = 0; index < std::min(item.shapes.size(), other.shapes.size()); ++index)
            copyValues(item.shapes[index], other.shapes[index], keys);
    }
}

/// The keys of the values in which two versions of a part differ. Names, starts and references are left out.
template <class Item>
OverrideKeys keysThatDiffer(const Item& one, const Item& other, float slack) {
    OverrideKeys keys = customKeysThatDiffer(one.extras, other.extras);
    for (const Property<Item>& property : propertiesOf<Item>()) {
        const bool isEachCopysOwn = property.key == "name" || property.key == "group" ||
                                    property.key == "path.points" || property.effect == Effect::Motion;
        if (!isEachCopysOwn && property.kind != ValueKind::Reference && !property.fixed &&
            !isNear(property.get(one), property.get(other), slack))
            keys.insert(property.name());
    }
    if constexpr (HasShapes<Item>) {
        if (!std::ranges::equal(one.shapes, other.shapes, {}, &Shape::type, &Shape::type))
            keys.insert("shapes");
        for (std::size_t index = 0; index < one.shapes.size() && !keys.contains("shapes"); ++index)
            keys.merge(keysThatDiffer(one.shapes[index], other.shapes[index], 0));
    }
    return keys;
}

} // namespace topple
