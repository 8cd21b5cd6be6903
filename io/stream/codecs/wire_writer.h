#pragma once

#include "model/geometry/vec2.h"

#include <QByteArray>
#include <QString>
#include <QtEndian>

#include <array>

namespace topple {

/// Writes the byte-level types of the stream, all little-endian.
class WireWriter {
public:
    WireWriter& byte(std::uint8_t value) {
        bytes_.append(char(value));
        return *this;
    }
    /// Writes seven bits to a byte, the lowest first.
    WireWriter& varint(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7)
            byte(std::uint8_t(value | 0x80));
        return byte(std::uint8_t(value));
    }
    WireWriter& real(float value) {
        std::array<char, sizeof value> little{};
        qToLittleEndian(value, little.data());
        bytes_.append(little.data(), little.size());
        return *this;
    }
    WireWriter& point(Vec2 value) { return real(value.x).real(value.y); }
    WireWriter& raw(const QByteArray& bytes) {
        bytes_.append(bytes);
        return *this;
    }
    WireWriter& block(const QByteArray& bytes) { return varint(std::uint64_t(bytes.size())).raw(bytes); }

    const QByteArray& bytes() const { return bytes_; }

private:
    QByteArray bytes_;
};

} // namespace topple
