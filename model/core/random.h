#pragma once

#include <cstdint>

namespace topple {

/// SplitMix64, which is the same on every machine and whose whole state is one number.
inline std::uint64_t nextRandom(std::uint64_t& state) {
    std::uint64_t bits = state += 0x9E3779B97F4A7C15ULL;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL;
    return bits ^ (bits >> 31);
}

/// Turns random bits into a number from 0 to just below 1.
inline double fractionOf(std::uint64_t bits) {
    return double(bits >> 11) * 0x1p-53;
}

} // namespace topple
