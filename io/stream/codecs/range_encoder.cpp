#include "io/stream/codecs/range_encoder.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace topple {

void RangeEncoder::bit(BitModel& model, bool value) {
    constexpr std::uint64_t span = (1U << kChanceBits) - 2;
    const std::uint64_t zeros = model.zeros;
    put(std::uint32_t(1 + span * (2 * zeros + 1) / (2 * (zeros + model.ones) + 2)), value);
    ++(value ? model.ones : model.zeros);
}

void RangeEncoder::integer(BitModel& nonZero, BitModel& negative, SizeModel& size, std::int64_t value) {
    bit(nonZero, value != 0);
    if (value == 0)
        return;
    bit(negative, value < 0);
    const auto magnitude = std::uint64_t(std::abs(value));
    const std::size_t lowerBits = std::size_t(std::bit_width(magnitude)) - 1;
    for (std::size_t place = 0; place <= lowerBits; ++place)
        bit(size[std::min(place, size.size() - 1)], place < lowerBits);
    for (std::size_t place = lowerBits; place-- > 0;)
        put(1U << (kChanceBits - 1), (magnitude >> place) & 1);
}

Bytes RangeEncoder::finish() {
    // The decoder reads zeros past the end, so the number in the range with the most trailing zeros is the shortest.
    low_ = (low_ + 0xFFFFFF) & ~std::uint64_t{0xFFFFFF};
    shift();
    while (bytes_.ends_with('\0'))
        bytes_.pop_back();
    return std::move(bytes_);
}

void RangeEncoder::put(std::uint32_t chanceOfZero, bool value) {
    const std::uint32_t bound = (range_ >> kChanceBits) * chanceOfZero;
    if (value) {
        low_ += bound;
        range_ -= bound;
    } else {
        range_ = bound;
    }
    for (; range_ < (1U << 24); range_ <<= 8)
        shift();
}

void RangeEncoder::shift() {
    bool carry = low_ >> 32;
    for (std::size_t i = bytes_.size(); carry && i-- > 0;) {
        bytes_[i] = char(std::uint8_t(bytes_[i]) + 1);
        carry = bytes_[i] == '\0';
    }
    bytes_.push_back(char(low_ >> 24));
    low_ = (low_ & 0xFFFFFF) << 8;
}

} // namespace topple
