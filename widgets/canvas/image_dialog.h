#pragma once

#include "model/scene/scene.h"

class QWidget;

namespace topple {

/// Asks whether the image is to be a backdrop or a body traced from it, and how large. Returns a scene with that item
/// at the origin.
std::optional<Scene> askHowToInsert(QWidget* parent, Image image);

} // namespace topple
