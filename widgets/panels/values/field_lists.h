#pragma once

#include "widgets/panels/values/field.h"

namespace topple {

/// What identifies an item, then its properties in the order of the property table, then its readings.
const std::vector<Field>& fieldsOf(ItemKind kind);

/// The swing angle and the hanging mass of a joint that is a pendulum.
const std::vector<Field>& pendulumFields();

/// The scene's title and description.
const std::vector<Field>& captionFields();

/// Null if there is none.
const Field* findField(ItemKind kind, const QString& key);

} // namespace topple
