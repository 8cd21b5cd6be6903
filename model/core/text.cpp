#include "model/core/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

namespace topple {
namespace {

bool continuesCharacter(char byte) {
    return (byte & 0xC0) == 0x80;
}

bool isSurrogate(char32_t unit) {
    return unit >= 0xD800 && unit <= 0xDFFF;
}

/// A tie is a number whose digits end in a 5 just after the last that is kept. Printing would round it to even.
double pastTie(double value, std::string_view form, int decimals) {
    constexpr std::string_view kTie = "5000000000000000000000000";
    if (value == 0)
        return 0;
    const std::string digits = fmt::format(fmt::runtime(form), value, decimals + int(kTie.size()));
    const bool isTie = std::string_view(digits).substr(0, digits.find('e')).ends_with(kTie);
    return isTie ? std::nextafter(value, 2 * value) : std::isnan(value) ? std::abs(value) : value;
}

} // namespace

char32_t takeCharacter(std::string_view& text) {
    constexpr std::array<char32_t, 5> kLeastOfLength{0, 0, 0x80, 0x800, 0x10000};
    const auto lead = std::uint8_t(text.front());
    const auto length = std::size_t(std::countl_one(lead));
    text.remove_prefix(1);
    if (length == 0)
        return lead;
    if (length == 1 || length > 4 || length - 1 > text.size())
        return kReplacementCharacter;
    char32_t character = lead & (0x7FU >> length);
    for (const char byte : text.substr(0, length - 1)) {
        if (!continuesCharacter(byte))
            return kReplacementCharacter;
        character = character << 6 | (byte & 0x3F);
    }
    if (character < kLeastOfLength[length] || character > 0x10FFFF || isSurrogate(character))
        return kReplacementCharacter;
    text.remove_prefix(length - 1);
    return character;
}

void appendCharacter(std::string& text, char32_t character) {
    const int following = int(character >= 0x80) + int(character >= 0x800) + int(character >= 0x10000);
    text += char((following > 0 ? 0xFF80U >> following : 0) | character >> (6 * following));
    for (int i = following - 1; i >= 0; --i)
        text += char(0x80 | (character >> (6 * i) & 0x3F));
}

bool isUtf8(std::string_view bytes) {
    for (;;) {
        bytes.remove_prefix(std::ranges::find_if(bytes, [](char byte) { return (byte & 0x80) != 0; }) - bytes.begin());
        if (bytes.empty())
            return true;
        const std::size_t before = bytes.size();
        takeCharacter(bytes);
        if (bytes.size() + 1 == before)
            return false;
    }
}

std::string validUtf8(std::string_view bytes) {
    if (isUtf8(bytes))
        return std::string(bytes);
    std::string text;
    while (!bytes.empty())
        appendCharacter(text, takeCharacter(bytes));
    return text;
}

std::u16string toUtf16(std::string_view text) {
    std::u16string units;
    while (!text.empty()) {
        if (const char32_t character = takeCharacter(text); character < 0x10000)
            units += char16_t(character);
        else
            units += {char16_t(0xD7C0 + (character >> 10)), char16_t(0xDC00 + (character & 0x3FF))};
    }
    return units;
}

std::string fromUtf16(std::u16string_view units) {
    std::string text;
    for (std::size_t i = 0; i < units.size(); ++i) {
        char32_t character = units[i];
        if ((character & 0xFC00) == 0xD800 && i + 1 < units.size() && (units[i + 1] & 0xFC00) == 0xDC00)
            character = (character - 0xD7C0) << 10 | (units[++i] & 0x3FF);
        appendCharacter(text, isSurrogate(character) ? kReplacementCharacter : character);
    }
    return text;
}

bool Utf16Order::operator()(std::string_view a, std::string_view b) const {
    // U+E000 to U+FFFF, which begin with these two bytes, come after the surrogate pairs.
    const auto rank = [](char byte) { return std::uint8_t(byte) + (byte == '\xEE' || byte == '\xEF' ? 0x100 : 0); };
    return std::ranges::lexicographical_compare(a, b, {}, rank, rank);
}

std::size_t characterCount(std::string_view text) {
    return text.size() - std::size_t(std::ranges::count_if(text, continuesCharacter));
}

std::string firstCharacters(std::string_view text, std::size_t count) {
    std::string_view rest = text;
    for (; count > 0 && !rest.empty(); --count)
        takeCharacter(rest);
    return std::string(text.substr(0, text.size() - rest.size()));
}

bool isSpace(char32_t character) {
    constexpr std::u32string_view kOthers = U" \x85\u00A0\u1680\u2028\u2029\u202F\u205F\u3000";
    return (character >= '\t' && character <= '\r') || (character >= 0x2000 && character <= 0x200A) ||
           kOthers.find(character) != std::u32string_view::npos;
}

std::string trimmed(std::string_view text) {
    for (std::string_view rest = text; !rest.empty() && isSpace(takeCharacter(rest));)
        text = rest;
    std::size_t size = 0;
    for (std::string_view rest = text; !rest.empty();) {
        if (!isSpace(takeCharacter(rest)))
            size = text.size() - rest.size();
    }
    return std::string(text.substr(0, size));
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        letter = lowerCase(letter);
    return lower;
}

std::string replaced(std::string_view text, std::string_view part, std::string_view replacement) {
    std::string result;
    for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part)) {
        result.append(text.substr(0, at)).append(replacement);
        text.remove_prefix(at + part.size());
    }
    return result.append(text);
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
    return fmt::format("{}", fmt::join(parts, separator));
}

std::string numberText(double value, int digits) {
    return fmt::format("{:.{}g}", pastTie(value, "{:.{}e}", digits - 1), digits);
}

std::string fixedText(double value, int decimals) {
    return fmt::format("{:.{}f}", pastTie(value, "{:.{}f}", decimals), decimals);
}

std::string scientificText(double value, int decimals) {
    return fmt::format("{:.{}e}", pastTie(value, "{:.{}e}", decimals), decimals);
}

double roundedToDigits(double value, int digits) {
    const std::string text = numberText(value, digits);
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

std::string withThousands(std::string number, std::string_view separator) {
    const std::size_t first = number.starts_with('-') ? 1 : 0;
    for (std::size_t at = std::min(number.find_first_not_of("0123456789", first), number.size()); at > first + 3;)
        number.insert(at -= 3, separator);
    return number;
}

} // namespace topple
