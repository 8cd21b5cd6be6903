#pragma once

#include "model/scene/property.h"
#include "model/scene/scene.h"

namespace topple {

/// Positions and angles beyond this cannot be simulated.
inline constexpr float kWorldLimit = 1e6F;

/// In file order. A key may stand twice, for types in which it has different units.
template <class Item>
std::span<const Property<Item>> propertiesOf();

template <>
std::span<const Property<World>> propertiesOf();
template <>
std::span<const Property<Body>> propertiesOf();
template <>
std::span<const Property<Shape>> propertiesOf();
template <>
std::span<const Property<Joint>> propertiesOf();
/// The same keys as a body's properties of Effect::Motion, which there stand for its start.
template <>
std::span<const Property<Motion>> propertiesOf();

/// Null if the item has no such property.
template <class Item>
const Property<Item>* findProperty(const Item& item, std::string_view key) {
    for (const Property<Item>& property : propertiesOf<Item>()) {
        if (property.key == key && property.appliesTo(item))
            return &property;
    }
    return nullptr;
}

/// The strongest effect among the properties in which two items differ, leaving motion aside.
template <class Item>
Effect effectOfChange(const Item& before, const Item& after) {
    Effect strongest = Effect::None;
    for (const Property<Item>& property : propertiesOf<Item>()) {
        if (property.effect > strongest && property.effect != Effect::Motion && property.appliesTo(after) &&
            property.get(before) != property.get(after))
            strongest = property.effect;
    }
    return strongest;
}

/// As files spell them.
QString nameOf(BodyType type);
QString nameOf(ShapeType type);
QString nameOf(JointType type);

} // namespace topple
