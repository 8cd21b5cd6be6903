#pragma once

#include "model/core/bytes.h"
#include "model/display/draw_list.h"
#include "model/scene/look.h"

namespace topple {

// These functions encode how items are drawn. resources/viewer/geometry.js reads them.

Bytes wireSpotsOf(const Look& look);
Bytes wireFiguresOf(const Look& look);

/// Encodes a body's appearance and the ground that is drawn below its chains. The result is empty if it has neither.
Bytes wireAppearanceOf(const Appearance* appearance, std::span<const Shape> shapes);

} // namespace topple
