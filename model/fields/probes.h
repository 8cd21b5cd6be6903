#pragma once

#include "model/fields/field.h"
#include "model/fields/shown_unit.h"

namespace topple {

/// The probe of the value that scripts show under that name.
Probe probeOfShown(const std::string& name);

/// Null if the scene lacks the probe's item, or the item has no such number to plot.
const Field* fieldOf(const Probe& probe, const Scene& scene);

/// NaN where fieldOf() finds none, or the value is not set.
float measure(const Probe& probe, const WorldState& state);

Unit unitOf(const Probe& probe, const Scene& scene);
ShownUnit shownUnitOf(const Probe& probe, const Scene& scene);

/// The colour of the probe's body or tracer, if it has one.
std::optional<Color> colorOf(const Probe& probe, const Scene& scene);
/// A colour for each plot: its body's if that stands out from the others in its chart, or else one from a palette.
std::vector<Color> colorsOfPlots(const Scene& scene);
/// The caption of the probe, such as "Speed of bob".
std::string describe(const Probe& probe, const Scene& scene);

} // namespace topple
