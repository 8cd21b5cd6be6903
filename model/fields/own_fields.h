#pragma once

#include "model/fields/field.h"

namespace topple {

// What some kinds have besides the fields that follow from their properties.

inline constexpr Section kReadingsSection{"Readings", 90, true};

inline Field& fieldWithKey(Fields& fields, const std::string& key) {
    return *std::ranges::find(fields, key, &Field::key);
}

/// The reading of an item that has left the run, or is not yet in it.
inline constexpr float kNotMeasured = std::numeric_limits<float>::quiet_NaN();

Field idField(ItemKind kind);

void addWorldFields(Fields& fields);
void addBodyFields(Fields& fields, Fields& ofShapes);
void addJointFields(Fields& fields, Fields& ofBodies);
void addInstrumentFields(Fields& ofTracers, Fields& ofGauges);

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

void addLiquidFields(Fields& fields);

} // namespace topple
