#pragma once

#include "widgets/tools/stage.h"

namespace topple {

struct ArrayGrid {
    int columns = 1;
    int rows = 1;
    Vec2 spacing;
};

/// For copies of the selected bodies, which the stage previews meanwhile. Empty if it is cancelled.
std::optional<ArrayGrid> askForArrayGrid(Stage& stage);

} // namespace topple
