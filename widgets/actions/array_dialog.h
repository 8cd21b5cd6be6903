#pragma once

#include "widgets/tools/base/tool_context.h"

namespace topple {

struct ArrayGrid {
    int columns = 1;
    int rows = 1;
    Vec2 spacing;
};

/// Asks for the rows and columns of copies of the selected bodies, and previews them on the canvas. Returns nothing if
/// the user cancels.
std::optional<ArrayGrid> askForArrayGrid(ToolContext& context);

} // namespace topple
