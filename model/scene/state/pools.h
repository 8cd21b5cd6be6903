#pragma once

#include "model/scene/state/world_state.h"

namespace topple {

/// The smallest size that a liquid of the scene asks for, or else one that suits their amount. It is never so small
/// that the pools would take most of kMaxParticles.
float particleSizeOf(const Scene& scene);

/// Drops the new particles that are nearer than so many particle sizes to one of the others, if that is compressed at
/// least so much.
void removeCrowded(Particles& fresh, const Particles& others, float sizes, float compression = 0);

/// Adds the particles that fill the pool's outline, where there is neither a solid nor other liquid. The motions are
/// by slot of the scene's bodies.
void fillPool(Particles& particles, const Liquid& pool, const Scene& scene, std::span<const Motion> motions);

/// The particles of the moment's readable values, and those of the pools that it does not list.
Particles particlesAt(const Scene& scene, const Moment& moment, std::span<const Motion> motions);

/// The state that the design and the moment spell out, with its liquids.
WorldState stateWithLiquids(const Scene& design, const Moment& moment = {}, const Masses& masses = {});

} // namespace topple
