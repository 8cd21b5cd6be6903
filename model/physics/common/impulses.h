#pragma once

#include "model/edit/edit.h"
#include "model/physics/common/input.h"
#include "model/scene/items/mass.h"

#include <functional>

namespace topple {

/// A body's velocities after an impulse at a point of the world.
PartialMotion afterImpulse(const Motion& motion, const Transform& place, const Body& body, Vec2 point, Vec2 impulse);

/// The impulse per metre with which the commonest body within reach would rise a few radii on Earth, whatever the
/// scene's scale and materials.
float suitableStrength(const Blast& blast, const Table<Body>& bodies, const std::function<Motion(Slot)>& motionAt);

/// A body's velocities after a blast that has a strength; empty if that does not reach it. The blast meets the body
/// over the width that it shows.
std::optional<PartialMotion> afterBlast(const Motion& motion, const Transform& place, const Body& body,
                                        const Blast& blast);

} // namespace topple
