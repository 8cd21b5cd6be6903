#pragma once

#include "io/formats/json/json_writer.h"
#include "model/scene/properties/traits.h"

// Each of these writes members into an open object of a scene file.

namespace topple {

/// Writes nothing for an empty value.
void writeIfSet(JsonWriter& out, const PropertyInfo& property, const Value& value);

template <class Item>
void writeProperty(JsonWriter& out, const Property<Item>& property, const Item& item) {
    writeIfSet(out, property, property.get(item));
}

/// Writes those properties of the group that differ from their defaults.
template <class Item>
void writeChangedProperties(JsonWriter& out, const Item& item, std::string_view group = {}) {
    for (const Property<Item>& property : propertiesOf<Item>()) {
        if (property.group == group && property.get(item) != property.defaultValue())
            writeProperty(out, property, item);
    }
}

void writeUnknown(JsonWriter& out, const std::vector<UnknownKey>& keys, std::string_view group);

} // namespace topple
