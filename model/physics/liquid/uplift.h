#pragma once

#include "model/physics/liquid/boundaries.h"

namespace topple {

/// Gives each dynamic obstacle the force of the liquid in the narrow gaps between it and other obstacles.
void findUplift(const Particles& particles, const Sph& sph, std::span<const ParticleContact> contacts,
                const Sph::Constants& constants);

} // namespace topple
