#include "model/core/bytes.h"

#include "model/core/text.h"

#include <array>
#include <cstdint>

namespace topple {
namespace {

constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::string_view kHexDigits = "0123456789abcdef";

std::string toDigits(std::string_view bytes, std::string_view digits, int bitsPerDigit) {
    std::string text;
    text.reserve(bytes.size() * 8 / bitsPerDigit + 4);
    std::uint32_t bits = 0;
    int count = 0;
    for (const char byte : bytes) {
        bits = bits << 8 | std::uint8_t(byte);
        for (count += 8; count >= bitsPerDigit; count -= bitsPerDigit)
            text += digits[bits >> (count - bitsPerDigit) & (digits.size() - 1)];
    }
    if (count > 0)
        text += digits[bits << (bitsPerDigit - count) & (digits.size() - 1)];
    return text;
}

Bytes fromDigits(std::string_view text, std::string_view digits, int bitsPerDigit) {
    constexpr std::uint8_t kNoDigit = 0xFF;
    std::array<std::uint8_t, 256> values{};
    values.fill(kNoDigit);
    for (std::uint8_t value = 0; const char digit : digits)
        values[std::uint8_t(digit)] = value++;
    Bytes bytes;
    bytes.reserve(text.size() * bitsPerDigit / 8);
    std::uint32_t bits = 0;
    int count = 0;
    for (const char digit : text) {
        if (const std::uint8_t value = values[std::uint8_t(digit)]; value != kNoDigit) {
            bits = bits << bitsPerDigit | value;
            count += bitsPerDigit;
        }
        if (count >= 8)
            bytes += char(bits >> (count -= 8));
    }
    return bytes;
}

} // namespace

std::string toBase64(std::string_view bytes) {
    std::string text = toDigits(bytes, kBase64Digits, 6);
    text.resize((text.size() + 3) / 4 * 4, '=');
    return text;
}

std::string toHex(std::string_view bytes) {
    return toDigits(bytes, kHexDigits, 4);
}

Bytes fromBase64(std::string_view text) {
    return fromDigits(text, kBase64Digits, 6);
}

Bytes fromHex(std::string_view text) {
    return fromDigits(lowerCase(text), kHexDigits, 4);
}

} // namespace topple
