#pragma once

#include "model/edit/draft.h"
#include "model/edit/selected.h"

namespace topple {

/// Hands out names that no group of a scene has.
class GroupNames {
public:
    explicit GroupNames(const Scene& scene);

    /// The wanted one if it is free, and else the same with another number at its end.
    std::string take(const std::string& wanted);
    /// How many items the scene has in that group.
    std::size_t sizeOf(const std::string& group) const { return sizes_.contains(group) ? sizes_.at(group) : 0; }

private:
    std::map<std::string, std::size_t> sizes_;
    std::map<std::string, int> lastNumbers_;
};

ItemRefs membersOf(const Scene& scene, const std::string& group);
/// What must be selected to move the items as one: all but what goes along with their bodies.
Selected handlesOf(const Scene& scene, const ItemRefs& items);

/// An empty name takes them out of their groups.
void setGroup(Draft& draft, const ItemRefs& items, const std::string& group);
/// Dissolves each group that one of them is in.
void ungroup(Draft& draft, const Selected& items);
void setFlag(Draft& draft, const ItemRefs& items, bool EditorMetadata::* flag, bool value);

enum class Restacking : std::uint8_t { ToFront, Forward, Backward, ToBack };
/// Changes the draw order of bodies and images. Forward and backward pass the nearest thing that they overlap.
void restack(Draft& draft, const Selected& items, Restacking way);
/// Bodies and images are drawn in the order of these.
std::tuple<float, std::int64_t, std::int64_t> depthOf(const Scene& scene, ItemRef item);

/// The bodies and images, from the back.
ItemRefs stackOf(const Scene& scene);

/// The item's type and id, such as "box 3".
template <class Item>
std::string automaticNameOf(const Item& item) {
    std::string word = Traits<Item>::info.singular();
    if constexpr (HasShapes<Item>) {
        if (item.shapes.size() == 1)
            word = item.shapes[0].type == ShapeType::Chain ? "terrain" : typeNameOf(item.shapes[0]);
    } else if constexpr (requires { item.type; }) {
        word = typeLabelOf(item);
    }
    return word + ' ' + std::to_string(number(item.id));
}

/// Gives that name to what the draft has added without one.
void nameNewItems(Draft& draft);

} // namespace topple
