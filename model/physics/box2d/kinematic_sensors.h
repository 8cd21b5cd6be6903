#pragma once

#include "model/physics/box2d/box2d_world.h"

namespace topple {

/// Box2D makes a contact only where a body is dynamic. This makes those between a sensor and a shape of which one is on
/// a kinematic body and neither on a dynamic one. Box2D then keeps them like any other.
void pairKinematicSensors(Box2dWorld& world);

} // namespace topple
