#pragma once

#include "model/display/draw_list.h"

#include <QByteArray>

namespace topple {

/// With the ground below the chains among the shapes. Empty if there is neither that nor a appearance.
QByteArray wireAppearanceOf(const Appearance* appearance, std::span<const Shape> shapes);

} // namespace topple
