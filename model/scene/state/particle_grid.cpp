#include "model/scene/state/particle_grid.h"

#include <bit>
#include <numeric>

namespace topple {
namespace {

/// A row is as high as the reach, and so many columns are as wide.
constexpr std::uint64_t kColumnsInReach = 8;

/// A radix sort, which is stable and takes linear time. Returns where each key was.
std::vector<std::uint32_t> sortKeys(std::vector<std::uint64_t>& keys, int bits) {
    constexpr int kDigitBits = 10;
    constexpr std::uint64_t kDigits = 1U << kDigitBits;
    std::vector<std::uint32_t> order(keys.size());
    std::iota(order.begin(), order.end(), 0U);
    std::vector<std::uint32_t> nextOrder(keys.size());
    std::vector<std::uint64_t> nextKeys(keys.size());
    for (int shift = 0; shift < bits; shift += kDigitBits) {
        std::array<std::uint32_t, kDigits> starts{};
        for (const std::uint64_t key : keys)
            ++starts[(key >> shift) % kDigits];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const std::uint32_t place = starts[(keys[i] >> shift) % kDigits]++;
            nextKeys[place] = keys[i];
            nextOrder[place] = order[i];
        }
        keys.swap(nextKeys);
        order.swap(nextOrder);
    }
    return order;
}

} // namespace

// An empty row below, and empty columns on either side, keep the keys of neighbours from wrapping around.
std::uint64_t ParticleGrid::keyOf(Vec2 point) const {
    const double x = double(std::clamp(point.x, bounds_.low.x, bounds_.high.x)) - bounds_.low.x;
    const double y = double(std::clamp(point.y, bounds_.low.y, bounds_.high.y)) - bounds_.low.y;
    return std::uint64_t(std::int64_t(y * rowsPerMetre_ + 1)) << columnBits_ |
           std::uint64_t(std::int64_t((x * rowsPerMetre_ + 1) * kColumnsInReach));
}

void ParticleGrid::sort(Particles& particles, float reach) {
    keys_.resize(particles.count());
    if (keys_.empty())
        return;
    bounds_ = particles.bounds();
    constexpr double kMostRows = 1 << 26; // Keys then fit in 64 bits.
    rowsPerMetre_ = 1 / std::max(double(reach), std::max(bounds_.size().x, bounds_.size().y) / kMostRows);
    columnBits_ = int(std::bit_width(std::uint64_t((bounds_.size().x * rowsPerMetre_ + 3) * kColumnsInReach)));
    for (std::size_t i = 0; i < keys_.size(); ++i)
        keys_[i] = keyOf(particles.position(i));
    particles.keep(sortKeys(keys_, int(std::bit_width(keyOf(bounds_.high)))));
}

std::vector<std::array<ParticleGrid::Range, 3>> ParticleGrid::neighbours() const {
    std::vector<std::array<Range, 3>> all(keys_.size());
    for (std::uint64_t row = 0; row < 3; ++row) {
        Range run;
        for (std::size_t i = 0; i < keys_.size(); ++i) {
            const std::uint64_t middle = keys_[i] + ((row - 1) << columnBits_);
            while (run.begin < keys_.size() && keys_[run.begin] < middle - kColumnsInReach)
                ++run.begin;
            while (run.end < keys_.size() && keys_[run.end] <= middle + kColumnsInReach)
                ++run.end;
            all[i][row] = run;
        }
    }
    return all;
}

} // namespace topple
