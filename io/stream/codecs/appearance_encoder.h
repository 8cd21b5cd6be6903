#pragma once

#include "model/core/bytes.h"
#include "model/display/draw_list.h"

namespace topple {

/// Encodes a body's appearance and the ground that is drawn below its chains. The result is empty if it has neither.
Bytes wireAppearanceOf(const Appearance* appearance, std::span<const Shape> shapes);

} // namespace topple
