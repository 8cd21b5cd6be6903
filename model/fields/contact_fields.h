#pragma once

#include "model/fields/field.h"

namespace topple {

/// Adds the normal force and the friction on a body, and between the bodies of a pair.
void addContactFields(Fields& ofBodies, Fields& ofPairs);

} // namespace topple
