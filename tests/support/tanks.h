#pragma once

#include "model/scene/state/world_state.h"

namespace topple::test {

/// Counter-clockwise from the bottom left.
Points rectangle(Vec2 low, Vec2 high);
/// An open tank whose walls have no thickness. Its bottom left corner is at the origin.
Scene emptyTank(float width, Accuracy accuracy = Accuracy::Auto);
/// The particles are 5 cm wide.
LiquidId addPool(Scene& scene, Vec2 low, Vec2 high, float density = 1);
Scene filledTank(Vec2 size, Accuracy accuracy = Accuracy::Auto);
/// So many particles, 2.5 m deep, into which so many bodies fall. Some of those float and some sink.
Scene busyTank(int particles, int bodies);

/// The mean height of the surface that is drawn between those values of x.
float levelBetween(const WorldState& state, float left, float right);
/// How many particles lie within the rectangle, which is in the body's frame.
int particlesWithin(const WorldState& state, const Bounds& area, BodyId body = kWorld);

} // namespace topple::test
