#pragma once

#include "model/physics/common/backend.h"

namespace topple {

class Box2dWorld;

/// For a world whose scene has just been replaced.
std::unique_ptr<BackendEdit> makeBox2dEdit(Box2dWorld& world);

} // namespace topple
