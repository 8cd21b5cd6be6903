#pragma once

#include "model/run/system.h"

namespace topple {

/// The systems that every run has.
SystemTypes standardSystems();

} // namespace topple
