#pragma once

#include "model/scene/property.h"

namespace topple {

/// Three or four digits and the unit that people see, such as "10.19 m" or "30.0°".
QString amountText(double stored, Unit unit);

} // namespace topple
