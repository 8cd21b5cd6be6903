#pragma once

#include "widgets/tools/base/tool.h"

namespace topple {

/// Lists the tools in the order of the tool strip. The canvas starts with the first, and Escape returns to it.
const std::vector<ToolInfo>& allTools();

} // namespace topple
