#pragma once

#include "model/display/draw_list.h"

#include <QByteArray>

namespace topple {

/// Encodes a body's appearance and the ground that is drawn below its chains. The result is empty if it has neither.
QByteArray wireAppearanceOf(const Appearance* appearance, std::span<const Shape> shapes);

} // namespace topple
