#pragma once

#include "model/core/bytes.h"

#include <array>
#include <cstdint>

namespace topple {

/// Estimates the probability that a bit is set by counting.
struct BitModel {
    std::uint32_t zeros = 0;
    std::uint32_t ones = 0;
};

/// Models the bits of the unary length of an Exp-Golomb code. The last model serves all further bits.
using SizeModel = std::array<BitModel, 8>;

/// An adaptive binary range coder. resources/viewer/range_decoder.js is the matching decoder.
class RangeEncoder {
public:
    void bit(BitModel& model, bool value);
    void integer(BitModel& nonZero, BitModel& negative, SizeModel& size, std::int64_t value);
    Bytes finish();

private:
    static constexpr int kChanceBits = 12;

    void put(std::uint32_t chanceOfZero, bool value);
    void shift();

    Bytes bytes_;
    std::uint64_t low_ = 0;
    std::uint32_t range_ = 0xFFFFFFFF;
};

} // namespace topple
