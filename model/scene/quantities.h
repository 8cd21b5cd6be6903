#pragma once

#include "model/scene/property.h"
#include "model/scene/world_state.h"

#include <functional>

namespace topple {

/// A number that can be read off a state: one derived from it (speed, energy, force), a number property, or a
/// coordinate of a vector property ("position.x"). A body also has those of its first shape ("shape.friction").
struct Quantity {
    QString key;
    QString label;
    Unit unit = Unit::None;
    bool derived = false;
    std::uint32_t types = ~0U; ///< For joints, one bit for each type that has it.
    /// The slot is that of an existing body or joint, and ignored for the world.
    std::function<double(const WorldState&, Slot)> measure;
};

/// Derived ones first. A joint's key may stand twice, for types in which it has different units.
std::span<const Quantity> quantitiesOf(Probe::Subject subject);

/// Null if the scene lacks the probe's subject, or the subject lacks the quantity.
const Quantity* findQuantity(const Probe& probe, const Scene& scene);

/// NaN where findQuantity finds none.
double measure(const Probe& probe, const WorldState& state);

/// Such as "Speed of bob".
QString describe(const Probe& probe, const Scene& scene);

} // namespace topple
