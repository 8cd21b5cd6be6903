#pragma once

#include "model/core/ids.h"
#include "model/core/shared_array.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

namespace topple {

/// An item's place in its table. It stays the same while the item exists, so flat arrays can run beside the table.
using Slot = std::uint32_t;

/// An item that was added (no before), removed (no after) or changed. Both have the same id.
template <class Item>
struct Change {
    Slot slot = 0;
    std::shared_ptr<const Item> before;
    std::shared_ptr<const Item> after;

    auto id() const { return after ? after->id : before->id; }
};

/// The items of one kind, in the order in which they were added and found by id. Copying is free.
template <class Item>
class Table {
public:
    using Id = decltype(Item::id);

    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = Item;
        using difference_type = std::ptrdiff_t;
        using pointer = const Item*;
        using reference = const Item&;

        Iterator() = default;
        Iterator(const Table* table, Slot slot) : table_(table), slot_(slot) { skipGaps(); }
        const Item& operator*() const { return *item_; }
        const Item* operator->() const { return item_; }
        bool operator==(const Iterator& other) const { return slot_ == other.slot_; }
        Iterator& operator++() { return *this = Iterator(table_, slot_ + 1); }
        Iterator operator++(int) { return std::exchange(*this, Iterator(table_, slot_ + 1)); }

    private:
        void skipGaps() {
            for (; slot_ < table_->slotCount_; ++slot_) {
                item_ = table_->atSlot(slot_);
                if (item_)
                    return;
            }
        }

        const Table* table_ = nullptr;
        Slot slot_ = 0;
        const Item* item_ = nullptr;
    };

    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, slotCount_}; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

    /// One more than the highest slot in use. Removed items leave gaps.
    Slot slotCount() const { return slotCount_; }
    /// Null in a gap.
    const Item* atSlot(Slot slot) const { return items_.get(slot).get(); }

    std::optional<Slot> slotOf(Id id) const {
        const Slot entry = number(id) <= kMaxId ? slotsPlusOne_.get(number(id)) : 0;
        return entry ? std::optional(entry - 1) : std::nullopt;
    }
    /// Null if there is none. The item lives as long as any copy of the table holds it.
    const Item* find(Id id) const {
        const auto slot = slotOf(id);
        return slot ? atSlot(*slot) : nullptr;
    }
    bool contains(Id id) const { return slotOf(id).has_value(); }

    /// Replaces the item of that id, or appends it. The id must not exceed kMaxId.
    void put(Item item) {
        auto slot = slotOf(item.id);
        if (!slot) {
            slot = slotCount_++;
            ++size_;
            slotsPlusOne_.set(number(item.id), *slot + 1);
            nextId_ = std::max(nextId_, number(item.id) + 1);
        } else if (*atSlot(*slot) == item) {
            return;
        }
        items_.set(*slot, std::make_shared<const Item>(std::move(item)));
    }

    /// Null in a gap.
    const std::shared_ptr<const Item>& sharedAt(Slot slot) const { return items_.get(slot); }

    /// Fills a gap, or a slot beyond the last, with an item whose id is not in the table.
    void putAt(Slot slot, std::shared_ptr<const Item> item) {
        ++size_;
        slotCount_ = std::max(slotCount_, slot + 1);
        slotsPlusOne_.set(number(item->id), slot + 1);
        items_.set(slot, std::move(item));
    }

    /// Appends the item under a new id.
    Id add(Item item) {
        const Id id = item.id = freeId();
        put(std::move(item));
        return id;
    }

    void remove(Id id) {
        if (const auto slot = slotOf(id)) {
            items_.set(*slot, nullptr);
            slotsPlusOne_.set(number(id), 0);
            --size_;
        }
    }

    /// Keeps the ids and slots that another version has handed out from being handed out again.
    void retireIdsOf(const Table& other) {
        nextId_ = std::max(nextId_, other.nextId_);
        slotCount_ = std::max(slotCount_, other.slotCount_);
    }

    bool sharesAllWith(const Table& other) const { return items_.sharesAllWith(other.items_); }
    bool operator==(const Table& other) const {
        return size_ == other.size_ && std::equal(begin(), end(), other.begin());
    }

    /// Removals first, then the rest in slot order. Between versions of one table it takes time in proportion to the
    /// result. An item that stands in another slot counts as removed and added.
    std::vector<Change<Item>> changesSince(const Table& older) const {
        std::vector<Change<Item>> removals;
        std::vector<Change<Item>> others;
        items_.forEachDifference(older.items_, [&](Slot slot, const auto& after, const auto& before) {
            const bool kept = before && after && before->id == after->id;
            if (before && !kept)
                removals.push_back({slot, before, nullptr});
            if (after)
                others.push_back({slot, kept ? before : nullptr, after});
        });
        others.insert(others.begin(), removals.begin(), removals.end());
        return others;
    }

private:
    Id freeId() {
        if (nextId_ <= kMaxId)
            return Id{nextId_};
        while (contains(Id{recycledId_}))
            recycledId_ = (recycledId_ + 1) % (kMaxId + 1);
        return Id{recycledId_};
    }

    SharedArray<std::shared_ptr<const Item>> items_;
    SharedArray<Slot> slotsPlusOne_;
    Slot slotCount_ = 0;
    std::size_t size_ = 0;
    std::uint32_t nextId_ = 1;
    std::uint32_t recycledId_ = 1; ///< Where the search for a gap goes on once the highest id is taken.
};

} // namespace topple
