#include "model/core/color.h"

#include "model/core/bytes.h"

namespace topple {

std::optional<Color> Color::parse(const std::string& text) {
    std::string digits = lowerCase(trimmed(text));
    if (!digits.starts_with('#') || digits.find_first_not_of("0123456789abcdef", 1) != std::string::npos)
        return std::nullopt;
    digits.erase(0, 1);
    if (digits.size() == 3)
        digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    if (digits.size() != 6 && digits.size() != 8)
        return std::nullopt;
    const Bytes parts = fromHex(digits + "ff");
    return Color{std::uint8_t(parts[0]), std::uint8_t(parts[1]), std::uint8_t(parts[2]), std::uint8_t(parts[3])};
}

std::string Color::text() const {
    return fmt::format("#{:02x}{:02x}{:02x}{:02x}", red, green, blue, alpha).substr(0, alpha == 255 ? 7 : 9);
}

} // namespace topple
