#pragma once

#include "model/core/bytes.h"
#include "model/scene/scene.h"

// Bit-exact save and restore. Besides the motion of bodies, Box2D's next step depends on the order of its bodies,
// contacts and joints, on their accumulated impulses, and on the very shape and numbering of its broad-phase tree,
// which decides the order in which new contacts are found. Lists are stored oldest first, so that making their
// elements again gives the same order.

namespace topple {

class Box2dWorld;

Bytes captureWorld(Box2dWorld& world);

/// Throws DamagedBytes. Their structure is always checked, their numbers on request.
std::unique_ptr<Box2dWorld> restoreWorld(const Scene& design, const Bytes& bytes, bool checkNumbers);

} // namespace topple
