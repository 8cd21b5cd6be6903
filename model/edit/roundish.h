#pragma once

#include "model/core/portable_math.h"
#include "model/core/text.h"

#include <cmath>

namespace topple {

/// Rounds to two significant digits, as a person would type.
inline float roundish(float value) {
    return float(roundedToDigits(value, 2)) + 0.0F;
}

} // namespace topple
