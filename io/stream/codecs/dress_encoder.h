#pragma once

#include "model/scene/wardrobe.h"

#include <QByteArray>

namespace topple {

/// With the ground below the chains among the shapes. Empty if there is neither that nor a dress.
QByteArray wireDressOf(const Dress* dress, std::span<const Shape> shapes);

} // namespace topple
