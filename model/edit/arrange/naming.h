#pragma once

#include "model/edit/draft.h"

#include <unordered_map>
#include <unordered_set>

namespace topple {

/// Hands out names that are not in use yet.
class UniqueNames {
public:
    UniqueNames() = default;
    /// Begins with the names of the table's items in use.
    template <class Item>
    explicit UniqueNames(const Table<Item>& table) {
        for (const Item& item : table)
            reserve(item.name);
    }

    void reserve(const std::string& name) { used_.insert(name); }
    /// Returns the wanted name if it is free, and else the same with another number at its end.
    std::string take(const std::string& wanted);

private:
    std::unordered_set<std::string> used_;
    std::unordered_map<std::string, int> lastNumbers_;
};

/// The everyday word for the joint, such as "pin" or "spring".
std::string everydayNameOf(const Joint& joint);

/// The word for what the item is, such as "box", "spring" or "label".
template <class Item>
std::string everydayNameOf(const Item& item) {
    if constexpr (HasShapes<Item>) {
        if (item.shapes.size() == 1)
            return item.shapes[0].type == ShapeType::Chain ? "terrain" : typeNameOf(item.shapes[0]);
    } else if constexpr (requires { item.type; }) {
        return typeLabelOf(item);
    }
    return Traits<Item>::info.singular();
}

/// The item's everyday name and its id, such as "box 3".
template <class Item>
std::string automaticNameOf(const Item& item) {
    return everydayNameOf(item) + ' ' + std::to_string(number(item.id));
}

/// The item's own name, or its automatic one if it has none. The scene must have the item.
std::string displayNameOf(ItemRef item, const Scene& scene);

/// Gives the automatic name to what the draft has added without one.
void nameNewItems(Draft& draft);

} // namespace topple
