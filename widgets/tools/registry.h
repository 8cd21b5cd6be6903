#pragma once

#include "widgets/tools/base/tool.h"

namespace topple {

/// Lists the tools in the order of the tool strip. The canvas starts with the first, and Escape returns to it.
const ToolList& allTools();
/// Returns the tool that choosing a prefab starts. It is not in the tool strip.
const ToolInfo& stampTool();

// Each of these lists stands in the file that has its tools.

ToolList selectTools();
ToolList grabTools();
ToolList vertexTools();
ToolList cuttingTools();
ToolList impulseTools();
ToolList shapeTools();
ToolList strokeTools();
ToolList labelTools();
ToolList jointTools();
ToolList forceTools();
ToolList lessonTools();

} // namespace topple
