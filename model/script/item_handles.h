#pragma once

#include "model/scene/items/kinds.h"

#include <map>

namespace topple::script {

/// Gives each item a handle of 32 bits, which is all that a pointer holds in WebAssembly. Most handles are the item's
/// id under a byte for its kind or its shape's index. The rest, such as a body's 300th shape, are numbers in a table.
class ItemHandles {
public:
    std::uint32_t handleOf(ItemRef item) {
        const bool isShape = item.kind == ItemKind::Shape;
        if (item.id <= kMaxId && item.index < (isShape ? kInTable - kFirstShape : 1))
            return (isShape ? kFirstShape + item.index : std::uint32_t(item.kind)) << kIdBits | item.id;
        const auto [entry, isNew] = numbers_.try_emplace(item, std::uint32_t(items_.size()));
        if (isNew)
            items_.push_back(item);
        return kInTable << kIdBits | entry->second;
    }

    ItemRef itemOf(std::uint32_t handle) const {
        const std::uint32_t code = handle >> kIdBits;
        const std::uint32_t id = handle & kMaxId;
        return code == kInTable      ? items_[id]
               : code >= kFirstShape ? ItemRef(ItemKind::Shape, id, code - kFirstShape)
                                     : ItemRef(ItemKind(code), id);
    }

    /// Whether the table has grown past its limit, which halts a script long before the handles run out.
    bool isOverfull() const { return items_.size() > kMaxInTable; }

private:
    static constexpr int kIdBits = 24;
    static constexpr std::uint32_t kFirstShape = 32;
    static constexpr std::uint32_t kInTable = 255;
    static constexpr std::size_t kMaxInTable = 1'000'000;
    static_assert(kMaxId == (1U << kIdBits) - 1 && ItemTypes::kCount <= kFirstShape);

    std::map<ItemRef, std::uint32_t> numbers_;
    ItemRefs items_;
};

} // namespace topple::script
