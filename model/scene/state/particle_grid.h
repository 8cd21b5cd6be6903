#pragma once

#include "model/scene/state/particles.h"

#include <algorithm>
#include <array>

namespace topple {

/// Finds the particles near a place. They are sorted into rows, and by x within each, so that the neighbours of a
/// particle lie in three runs of consecutive indices.
class ParticleGrid {
public:
    struct Range {
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
    };

    /// Reorders the particles. Particles that are within the reach of each other count as neighbours.
    void sort(Particles& particles, float reach);
    /// For each particle, the runs that hold its neighbours and itself.
    std::vector<std::array<Range, 3>> neighbours() const;

    /// Calls visit(index) for each particle that was in the area when they were sorted, and for a few more.
    template <class Visit>
    void forEachIn(const Bounds& area, const Visit& visit) const {
        if (keys_.empty() || !area.overlaps(bounds_))
            return;
        const std::uint64_t first = keyOf(area.low);
        const std::uint64_t last = keyOf(area.high);
        const std::uint64_t columns = (std::uint64_t{1} << columnBits_) - 1;
        for (auto at = std::ranges::lower_bound(keys_, first); at != keys_.end() && *at <= last;) {
            const std::uint64_t row = *at & ~columns;
            if ((*at & columns) < (first & columns))
                at = std::lower_bound(at, keys_.end(), row | (first & columns));
            else if ((*at & columns) > (last & columns))
                at = std::lower_bound(at, keys_.end(), row + columns + 1);
            else
                visit(std::uint32_t(at++ - keys_.begin()));
        }
    }

private:
    /// The row in the high bits and the column in the low ones. A point outside counts as being on the edge.
    std::uint64_t keyOf(Vec2 point) const;

    Bounds bounds_;
    double rowsPerMetre_ = 1;
    int columnBits_ = 0;
    std::vector<std::uint64_t> keys_;
};

} // namespace topple
