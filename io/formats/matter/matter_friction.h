#pragma once

#include "io/formats/base/format.h"

// Matter.js takes the lesser of two frictions, and Box2D their geometric mean. No values make the two agree for every
// pair. These make them agree between any dynamic body and the commonest ground, and as far as can be elsewhere.

namespace topple::matter {

/// Converts Coulomb coefficients of which the lesser counts into ones of which the geometric mean counts.
void convertFrictionsToMean(Scene& scene);
/// Converts the other way.
void convertFrictionsToLesser(Scene& scene, Report& report);

} // namespace topple::matter
