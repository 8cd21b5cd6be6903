#pragma once

#include "io/formats/base/format.h"

// Matter.js takes the lesser of two frictions, and Box2D their geometric mean. No values make the two agree for every
// pair. These make them agree between any dynamic body and the commonest ground, and as far as can be elsewhere.

namespace topple::matter {

/// For a scene whose frictions are Coulomb coefficients of which the lesser counts.
void convertFrictionsToMean(Scene& scene);
/// The reverse.
void convertFrictionsToLesser(Scene& scene, Report& report);

} // namespace topple::matter
