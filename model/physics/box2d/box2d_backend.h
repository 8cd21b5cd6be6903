#pragma once

#include "model/core/bytes.h"
#include "model/physics/common/backend.h"

namespace topple {

/// The back end of plain accuracy: Box2D 2.4, with the masses that Topple works out. Bodies begin as the state says.
std::unique_ptr<Backend> makeBox2dBackend(const WorldState& start);
/// Throws DamagedBytes unless the bytes are a valid capture of this scene.
std::unique_ptr<Backend> restoreBox2dBackend(const Scene& design, const Bytes& bytes, bool checkNumbers);

} // namespace topple
