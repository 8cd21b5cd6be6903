#pragma once

#include "model/physics/solver/collision/manifold.h"

namespace topple::solver {

/// The manifold of an arc and another hull. It starts from the manifold of the arc's chord and that hull.
Manifold manifoldOfArc(const PosedHull& arc, const PosedHull& other, const Tolerance& tolerance, const Manifold& chord);

} // namespace topple::solver
