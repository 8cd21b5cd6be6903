#pragma once

#include "model/geometry/vec2.h"

namespace topple {

/// One outline for a counter-clockwise loop and the clockwise holes that follow it: it goes to each hole and back along
/// one line. Empty if some hole cannot be reached. loopsOf() is the reverse.
Points keyholeOf(std::vector<Points> loops);

} // namespace topple
