#pragma once

#include "model/physics/box2d/box2d_world.h"

namespace topple {

/// Brings the body's angle near 0 by whole turns, and with it those of the bodies that joints tie to that angle.
/// Does nothing if they tie it to the world.
void dropWholeTurns(Box2dWorld& world, b2Body& body);

} // namespace topple
