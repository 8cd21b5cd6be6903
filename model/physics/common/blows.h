#pragma once

#include "model/edit/edit.h"
#include "model/physics/common/input.h"
#include "model/scene/mass.h"

namespace topple {

/// A body's velocities after an impulse at a point of the world.
PartialMotion afterImpulse(const Motion& motion, const Body& body, Vec2 point, Vec2 impulse);

/// The same after a blast; empty if that does not reach it. The blast meets the body over the width that it shows.
std::optional<PartialMotion> afterBlast(const Motion& motion, const Body& body, const Blast& blast);

} // namespace topple
