#pragma once

#include "model/core/bytes.h"
#include "model/core/text.h"

#include <cmath>
#include <cstdint>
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
        if (used_ + sizeof value > bytes_.size()) {
            bytes_.resize(2 * used_ + 4096);
            data_ = bytes_.data();
        }
        std::memcpy(data_ + used_, &value, sizeof value);
        used_ += sizeof value;
    }
    void putCount(std::size_t count) { put(std::uint32_t(count)); }
    void putBlock(std::string_view block) {
        putCount(block.size());
        for (const char byte : block)
            put(byte);
    }

    std::size_t size() const { return used_; }
    Bytes bytes() const { return {bytes_.data(), used_}; }

private:
    Bytes bytes_;
    char* data_ = nullptr;
    std::size_t used_ = 0;
};

class DamagedBytes : public std::exception {};

/// Trusts nothing: every function throws DamagedBytes in place of returning nonsense.
class ByteReader {
public:
    ByteReader(std::string_view bytes, bool checkNumbers) : rest_(bytes), checkNumbers_(checkNumbers) {}

    static void require(bool condition) {
        if (!condition)
            throw DamagedBytes();
    }

    template <class T>
    T take() {
        T value;
        require(rest_.size() >= sizeof value);
        std::memcpy(&value, &rest_.front(), sizeof value);
        rest_.remove_prefix(sizeof value);
        return value;
    }
    float takeFloat(float limit = 1e30F) {
        const auto value = take<float>();
        require(!checkNumbers_ || std::abs(value) <= limit);
        return value;
    }
    bool takeFlag() { return take<std::uint8_t>() != 0; }
    /// Reads a count of things that take at least a byte each.
    std::size_t takeCount() {
        const auto count = take<std::uint32_t>();
        require(count <= rest_.size());
        return count;
    }
    /// A count and that many bytes.
    Bytes takeBlock() {
        const std::size_t size = takeCount();
        return Bytes(std::exchange(rest_, rest_.substr(size)).substr(0, size));
    }
    std::string takeText() { return validUtf8(takeBlock()); }
    bool atEnd() const { return rest_.empty(); }

private:
    std::string_view rest_;
    bool checkNumbers_;
};

} // namespace topple
