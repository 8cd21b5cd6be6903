#pragma once

#include "model/physics/common/vec.h"

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace topple::solver {

/// A bounding volume hierarchy that is built in one go, for boxes that all move in each step.
class PackedTree {
public:
    /// Each box may have a rank, by which a query can leave it out.
    void build(std::span<const Aabb> boxes, std::span<const std::int32_t> ranks = {});

    /// Calls visit(index) for each box that overlaps this one, once both are rounded to floats, in no special order.
    template <class Visit>
    void query(const Aabb& box, const Visit& visit, std::int32_t minRank = 0) const {
        if (nodes_.empty())
            return;
        const FloatBox wanted = rounded(box);
        std::uint32_t stack[kMaxStack];
        stack[0] = std::uint32_t(nodes_.size() - 1);
        for (std::size_t size = 1; size > 0;) {
            const std::uint32_t index = stack[--size];
            const Node& node = nodes_[index];
            for (unsigned hits = node.overlaps(wanted, minRank); hits != 0; hits &= hits - 1) {
                if (const std::uint32_t child = node.children[std::countr_zero(hits)]; index < leafCount_)
                    visit(child);
                else
                    stack[size++] = child;
            }
        }
    }

private:
    static constexpr std::size_t kWidth = 8;
    static constexpr std::size_t kMaxStack = 11 * kWidth; ///< Enough for 8¹¹ boxes.

    struct FloatBox {
        float lowX, lowY, highX, highY;
    };
    struct Node {
        using Floats = float __attribute__((vector_size(16)));
        using Ints = std::int32_t __attribute__((vector_size(16)));

        Floats lowX[2], lowY[2], highX[2], highY[2];
        Ints maxRanks[2];
        std::uint32_t children[kWidth];

        /// A bit for each child that overlaps the box.
        unsigned overlaps(const FloatBox& box, std::int32_t minRank) const {
            const auto half = [&](int i) {
                return (lowX[i] <= box.highX) & (lowY[i] <= box.highY) & (highX[i] >= box.lowX) &
                       (highY[i] >= box.lowY) & (maxRanks[i] >= minRank);
            };
            Ints bits = (half(0) & Ints{1, 2, 4, 8}) | (half(1) & Ints{16, 32, 64, 128});
            bits |= __builtin_shufflevector(bits, bits, 2, 3, 0, 1);
            return unsigned(bits[0] | bits[1]);
        }
    };
    struct Entry {
        FloatBox box;
        std::uint32_t index;
        std::int32_t maxRank;
    };

    /// Rounding to the nearest keeps the order of numbers, so boxes that overlap still do.
    static FloatBox rounded(const Aabb& box) {
        return {float(box.low.x), float(box.low.y), float(box.high.x), float(box.high.y)};
    }
    void sortAlongCurve(std::span<const Aabb> boxes);

    std::vector<Node> nodes_; ///< The leaves come first, and the root last.
    std::size_t leafCount_ = 0;
    std::vector<std::uint64_t> keys_;
    std::vector<std::uint64_t> sorted_;
    std::vector<Entry> entries_;
};

} // namespace topple::solver
