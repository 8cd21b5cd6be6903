#pragma once

#include "model/core/color.h"

namespace topple::css {

/// Reads a name, hexadecimal digits or a function of CSS Color 4, clipped to sRGB. Any other text gives nothing.
std::optional<Color> colorOf(QStringView text);

} // namespace topple::css
