#pragma once

#include "model/core/color.h"

namespace topple::css {

/// From a name, hexadecimal digits or a function of CSS Color 4, cut to sRGB. Nothing if it is none of those.
std::optional<Color> colorOf(QStringView text);

} // namespace topple::css
