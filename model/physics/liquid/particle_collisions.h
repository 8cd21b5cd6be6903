#pragma once

#include "model/physics/liquid/boundaries.h"

namespace topple {

/// Changes velocities so that no particle enters an obstacle within a sub-step of so many seconds, and so that walls
/// drag on the liquid beside them.
void collideParticles(Particles& particles, const Sph& sph, std::span<const ParticleContact> contacts, float seconds,
                      float pushOutSpeed);

} // namespace topple
