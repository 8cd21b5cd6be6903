#pragma once

#include "model/physics/box2d/box2d_world.h"

namespace topple {

/// Centres the angles of the body, and of those that joints tie to its angle, on 0 by whole turns.
/// Does nothing if they tie it to the world.
void dropWholeTurns(Box2dWorld& world, b2Body& body);

} // namespace topple
