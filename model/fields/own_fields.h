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

} // namespace topple
