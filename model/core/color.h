#pragma once

#include "model/core/text.h"

#include <cstdint>
#include <optional>

namespace topple {

struct Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    bool operator==(const Color&) const = default;

    static constexpr Color fromRgb(std::uint32_t rgb) {
        return {std::uint8_t(rgb >> 16), std::uint8_t(rgb >> 8), std::uint8_t(rgb)};
    }
    /// Reads "#rgb", "#rrggbb" or "#rrggbbaa".
    static std::optional<Color> parse(const std::string& text);
    /// "#rrggbb", or "#rrggbbaa" when translucent.
    std::string text() const;
};

} // namespace topple
