#pragma once

#include "model/core/problem.h"
#include "model/core/text.h"
#include "model/scene/properties/property.h"

namespace topple {

struct Look;
struct Mapping;
struct Scene;

/// Positions and angles beyond this cannot be simulated.
inline constexpr float kWorldLimit = 1e6F;

inline bool isWithinWorld(Vec2 point) {
    return std::abs(point.x) <= kWorldLimit && std::abs(point.y) <= kWorldLimit;
}

struct KindInfo {
    /// These words are keys too: `many` that of the list in a file, and `one` that of a plot's subject.
    const char* one = "";
    const char* many = "";
    std::size_t limit = 0;
    int fileVersion = 1;        ///< The first that has this kind.
    bool affectsRun = true;     ///< If not, editing it leaves the timeline and saved moments alone.
    bool hasPlace = true;       ///< If not, it is neither on the canvas nor in a table, and no run can set it.
    bool hasDrawOrder = false;  ///< If so, it is drawn among the bodies, and else above them all.
    bool stretches = false;     ///< Whether the width and the height of its look can be scaled apart.
    bool offersPlots = true;    ///< Whether the menu of plots offers its numbers.
    const char* icon = nullptr; ///< A name in resources/icons. Without one, each type has its tool's icon.

    std::string singular() const { return one; }
    std::string plural() const { return many; }
    std::string limitText() const {
        return fmt::format("a scene may have at most {} {}", withThousands(std::to_string(limit)), many);
    }
};

/// All that is particular to a kind of item. Label is the one to copy; docs/architecture.md lists the members.
template <class Item>
struct Traits;

/// The kind's properties, in file order. A key may stand twice, for types in which it has different units.
template <class Item>
std::span<const Property<Item>> propertiesOf() {
    static const std::vector<Property<Item>> rows = Traits<Item>::properties();
    return rows;
}

/// The kind's properties that name other items.
template <class Item>
std::span<const Property<Item>> referencesOf() {
    static const std::vector<Property<Item>> rows = [] {
        std::vector<Property<Item>> all = Traits<Item>::properties();
        std::erase_if(all, [](const PropertyInfo& property) { return property.kind != ValueKind::Reference; });
        return all;
    }();
    return rows;
}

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

/// The item's type, as files spell it.
template <class Item>
std::string typeNameOf(const Item& item) {
    return std::string(findProperty(item, "type")->choices[std::size_t(item.type)]);
}

/// The item's type, as people see it.
template <class Item>
std::string typeLabelOf(const Item& item) {
    return findProperty(item, "type")->choiceLabel(std::size_t(item.type));
}

/// Names an item in messages: body 3, or body 3 "wheel".
template <class Item>
    requires requires(Item item) { number(item.id); }
std::string describe(const Item& item) {
    const std::string text = Traits<Item>::info.singular() + ' ' + std::to_string(number(item.id));
    return item.name.empty() ? text : text + " \"" + firstCharacters(item.name, 40) + '"';
}

} // namespace topple
