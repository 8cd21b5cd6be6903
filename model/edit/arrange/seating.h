#pragma once

#include "model/edit/draft.h"

namespace topple {

/// What a body does once it has been lowered until it touches something.
enum class Seating : std::uint8_t {
    Tip,  ///< It tips over until it touches in a second place, as a block does on a slope.
    Lean, ///< It keeps its angle, and slides the way that it leans until it touches, as a ladder does at a wall.
};

/// Puts the body at rest against its neighbours, a tenth of a millimetre from them, or refuses the draft. A body that
/// overlaps one is first moved out the shortest way.
void seat(Draft& draft, BodyId id, Seating seating);

} // namespace topple
