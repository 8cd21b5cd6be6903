#pragma once

#include <QByteArray>

#include <cmath>
#include <cstring>
#include <exception>
#include <type_traits>
#include <utility>

// Plain values in the processor's byte order.

namespace topple {

class ByteWriter {
public:
    template <class T>
    void put(T value) {
        static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T>);
        if (used_ + qsizetype(sizeof value) > bytes_.size()) {
            bytes_.resize(2 * used_ + 4096);
            data_ = bytes_.data();
        }
        std::memcpy(data_ + used_, &value, sizeof value);
        used_ += sizeof value;
    }
    void putCount(std::size_t count) { put(std::uint32_t(count)); }
    void putBlock(const QByteArray& block) {
        putCount(block.size());
        for (const char byte : block)
            put(byte);
    }

    QByteArray bytes() const { return {bytes_.constData(), used_}; }

private:
    QByteArray bytes_;
    char* data_ = nullptr;
    qsizetype used_ = 0;
};

class DamagedBytes : public std::exception {};

/// Trusts nothing: every function throws DamagedBytes in place of returning nonsense.
class ByteReader {
public:
    ByteReader(const QByteArray& bytes, bool checkNumbers) : rest_(bytes), checkNumbers_(checkNumbers) {}

    static void require(bool condition) {
        if (!condition)
            throw DamagedBytes();
    }

    template <class T>
    T take() {
        T value;
        require(rest_.size() >= qsizetype(sizeof value));
        std::memcpy(&value, rest_.data(), sizeof value);
        rest_ = rest_.sliced(sizeof value);
        return value;
    }
    float takeFloat(float limit = 1e30F) {
        const auto value = take<float>();
        require(!checkNumbers_ || std::abs(value) <= limit);
        return value;
    }
    bool takeFlag() { return take<std::uint8_t>() != 0; }
    /// Of things that take at least a byte each.
    std::size_t takeCount() {
        const auto count = take<std::uint32_t>();
        require(count <= rest_.size());
        return count;
    }
    /// A count and that many bytes.
    QByteArray takeBlock() {
        const auto size = qsizetype(takeCount());
        return std::exchange(rest_, rest_.sliced(size)).first(size).toByteArray();
    }
    bool atEnd() const { return rest_.isEmpty(); }

private:
    QByteArrayView rest_;
    bool checkNumbers_;
};

} // namespace topple
