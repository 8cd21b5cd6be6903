#pragma once

#include "model/core/text.h"
#include "model/scene/state/world_state.h"

#include <span>

namespace topple {

/// A quantity that each body has a share of, and that adds up to the world's.
struct Additive {
    const char* key;
    std::string label;
    Unit unit;
    /// 0 for a gap, and for a body that takes no part in the simulation.
    double (*ofBody)(const WorldState& state, Slot slot);
    bool countsSprings = false; ///< The world's includes the energy that is stored in them.
};

/// Energies and momenta. Potential energy and angular momentum count from the world's origin.
std::span<const Additive> additiveQuantities();

} // namespace topple
