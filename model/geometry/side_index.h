#pragma once

#include "model/geometry/outline.h"

#include <bit>
#include <optional>

namespace topple {

/// Boxes around runs of an outline's sides, to find those in a region without trying them all. Side i begins at point
/// i.
class SideIndex {
public:
    explicit SideIndex(std::span<const Vec2> outline) : boxes_(2 * std::bit_ceil(outline.size())) {
        const std::size_t leaves = boxes_.size() / 2;
        for (std::size_t i = 0; i < outline.size(); ++i)
            boxes_[leaves + i] = Bounds::between(outline[i], outline[(i + 1) % outline.size()]);
        for (std::size_t node = leaves; node-- > 1;)
            refit(node);
    }

    /// The first side for which matches(side) holds. Sides in a box that mayHold(box) denies are not tried.
    template <class MayHold, class Matches>
    std::optional<std::size_t> find(const MayHold& mayHold, const Matches& matches, std::size_t node = 1) const {
        if (boxes_[node].isEmpty() || !mayHold(boxes_[node]))
            return std::nullopt;
        if (const std::size_t leaves = boxes_.size() / 2; node >= leaves)
            return matches(node - leaves) ? std::optional(node - leaves) : std::nullopt;
        const auto found = find(mayHold, matches, 2 * node);
        return found ? found : find(mayHold, matches, 2 * node + 1);
    }

    /// Leaves the side out of later searches.
    void remove(std::size_t side) {
        std::size_t node = boxes_.size() / 2 + side;
        for (boxes_[node] = {}; (node /= 2) > 0;)
            refit(node);
    }

private:
    void refit(std::size_t node) { (boxes_[node] = boxes_[2 * node]).add(boxes_[2 * node + 1]); }

    std::vector<Bounds> boxes_; ///< A binary tree from index 1.
};

/// Whether any point of the box is on the line from a to b, or to its left.
inline bool reachesLeftOf(const Bounds& box, Vec2 a, Vec2 b) {
    return areaOfTriangle(a, b, {b.y > a.y ? box.low.x : box.high.x, b.x > a.x ? box.high.y : box.low.y}) >= 0;
}

inline bool meetsSegment(const Bounds& box, Vec2 a, Vec2 b) {
    return box.overlaps(Bounds::between(a, b)) && reachesLeftOf(box, a, b) && reachesLeftOf(box, b, a);
}

} // namespace topple
