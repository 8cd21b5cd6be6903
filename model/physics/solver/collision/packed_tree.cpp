// The boxes are sorted along a Morton curve through their centres. Each eight in a row make a node, and so on up to the
// root (Kamel and Faloutsos, "On Packing R-trees", 1993). Nothing but the time of a query depends on this order.

#include "model/physics/solver/collision/packed_tree.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace topple::solver {
namespace {

/// Moves each of the 16 bits to twice its position.
std::uint64_t spread(std::uint32_t bits) {
    bits = (bits | bits << 8) & 0x00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

} // namespace

void PackedTree::sortAlongCurve(std::span<const Aabb> boxes) {
    // The curve's cells are a fraction of a usual box, and it repeats every 65,536 cells. So outliers do it no harm.
    std::array<double, 15> sizes{};
    for (std::size_t i = 0; i < sizes.size(); ++i)
        sizes[i] = boxes[i * boxes.size() / sizes.size()].halfPerimeter();
    std::ranges::sort(
        sizes, [](double a, double b) { return std::bit_cast<std::int64_t>(a) < std::bit_cast<std::int64_t>(b); });
    const double scale = 2 / sizes[sizes.size() / 2];
    const auto cellOf = [&](double twice) {
        return std::abs(twice * scale) < 1e15 ? spread(std::uint16_t(std::int64_t(twice * scale) + 0x5555)) : 0;
    };
    keys_.clear();
    for (const Aabb& box : boxes)
        keys_.push_back(cellOf(box.low.x + box.high.x) << 32 | cellOf(box.low.y + box.high.y) << 33 | keys_.size());
    if (keys_.size() < 256)
        return std::ranges::sort(keys_), void();
    sorted_.resize(keys_.size());
    for (int shift = 32; shift < 64; shift += 8) { // A radix sort.
        std::array<std::uint32_t, 257> starts{};
        for (const std::uint64_t key : keys_)
            ++starts[(key >> shift & 255) + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const std::uint64_t key : keys_)
            sorted_[starts[key >> shift & 255]++] = key;
        std::swap(keys_, sorted_);
    }
}

void PackedTree::build(std::span<const Aabb> boxes, std::span<const std::int32_t> ranks) {
    nodes_.clear();
    if (boxes.empty())
        return;
    sortAlongCurve(boxes);
    entries_.clear();
    for (const std::uint64_t key : keys_)
        entries_.push_back(
            {rounded(boxes[std::uint32_t(key)]), std::uint32_t(key), ranks.empty() ? 0 : ranks[std::uint32_t(key)]});
    leafCount_ = (boxes.size() + kWidth - 1) / kWidth;
    constexpr float kNone = std::numeric_limits<float>::quiet_NaN(); // It overlaps nothing.
    do {
        const std::size_t count = (entries_.size() + kWidth - 1) / kWidth;
        for (std::size_t parent = 0; parent < count; ++parent) {
            Node& node = nodes_.emplace_back();
            FloatBox all = rounded({});
            std::int32_t maxRank = 0;
            for (std::size_t i = 0; i < kWidth; ++i) {
                const std::size_t child = parent * kWidth + i;
                const auto [box, index, rank] =
                    child < entries_.size() ? entries_[child] : Entry{{kNone, kNone, kNone, kNone}, 0, 0};
                node.lowX[i / 4][i % 4] = box.lowX;
                node.lowY[i / 4][i % 4] = box.lowY;
                node.highX[i / 4][i % 4] = box.highX;
                node.highY[i / 4][i % 4] = box.highY;
                node.maxRanks[i / 4][i % 4] = rank;
                node.children[i] = index;
                maxRank = std::max(maxRank, rank);
                all = {std::min(all.lowX, box.lowX), std::min(all.lowY, box.lowY), std::max(all.highX, box.highX),
                       std::max(all.highY, box.highY)};
            }
            entries_[parent] = {all, std::uint32_t(nodes_.size() - 1), maxRank};
        }
        entries_.resize(count);
    } while (entries_.size() > 1);
}

} // namespace topple::solver
