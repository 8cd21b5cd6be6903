#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// All text in the core is valid UTF-8. A character is a code point.

namespace topple {

using Strings = std::vector<std::string>;

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

/// Removes the first character from a text that is not empty. A byte that begins no valid character is removed alone,
/// and gives U+FFFD.
char32_t takeCharacter(std::string_view& text);
void appendCharacter(std::string& text, char32_t character);
bool isUtf8(std::string_view bytes);
/// Replaces each byte that is no part of a character by U+FFFD.
std::string validUtf8(std::string_view bytes);
std::u16string toUtf16(std::string_view text);
/// Half a surrogate pair becomes U+FFFD.
std::string fromUtf16(std::u16string_view units);

/// Sorts by UTF-16 code units, as JavaScript does. Saved digests depend on this order.
struct Utf16Order {
    using is_transparent = void;
    bool operator()(std::string_view a, std::string_view b) const;
};

std::size_t characterCount(std::string_view text);
std::string firstCharacters(std::string_view text, std::size_t count);

/// Whether Unicode counts the character as white space.
bool isSpace(char32_t character);
std::string trimmed(std::string_view text);
/// Changes only English letters, so it suits keys and Topple's own words.
std::string lowerCase(std::string_view text);
constexpr char lowerCase(char letter) {
    return letter >= 'A' && letter <= 'Z' ? char(letter - 'A' + 'a') : letter;
}
std::string replaced(std::string_view text, std::string_view part, std::string_view replacement);
std::string joined(std::span<const std::string> parts, std::string_view separator);

/// As printf's %g, %f and %e, in any locale, except that a tie is rounded away from zero and that -0 has no sign.
/// They are exact for up to 15 digits.
std::string numberText(double value, int digits = 6);
std::string fixedText(double value, int decimals);
std::string scientificText(double value, int decimals);
/// The number that numberText() spells.
double roundedToDigits(double value, int digits);
/// Puts the separator between the thousands of a spelled number: "250,000".
std::string withThousands(std::string number, std::string_view separator = ",");

} // namespace topple
