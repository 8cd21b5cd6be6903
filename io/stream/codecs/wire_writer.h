#pragma once

#include "model/core/bytes.h"
#include "model/core/text.h"
#include "model/geometry/vec2.h"

#include <bit>

namespace topple {

/// Writes the byte-level types of the stream, all little-endian.
class WireWriter {
public:
    WireWriter& byte(std::uint8_t value) {
        bytes_.push_back(char(value));
        return *this;
    }
    /// Writes seven bits to a byte, the lowest first.
    WireWriter& varint(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7)
            byte(std::uint8_t(value | 0x80));
        return byte(std::uint8_t(value));
    }
    WireWriter& real(float value) {
        for (int shift = 0; shift < 32; shift += 8)
            byte(std::uint8_t(std::bit_cast<std::uint32_t>(value) >> shift));
        return *this;
    }
    WireWriter& point(Vec2 value) { return real(value.x).real(value.y); }
    WireWriter& raw(std::string_view bytes) {
        bytes_.append(bytes);
        return *this;
    }
    WireWriter& block(std::string_view bytes) { return varint(std::uint64_t(bytes.size())).raw(bytes); }

    const Bytes& bytes() const { return bytes_; }

private:
    Bytes bytes_;
};

} // namespace topple
