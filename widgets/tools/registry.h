#pragma once

#include "widgets/tools/base/tool.h"

namespace topple {

/// The canvas starts with the first tool, and Escape returns to it.
const ToolList& allTools();

/// Tools that share a button of the tool strip.
struct ToolFamily {
    QString heading; ///< If it is not empty, the family begins a new part of the strip.
    QStringList tools;
};

/// Lists the families in the order of the tool strip. Each tool is in one.
const std::vector<ToolFamily>& toolFamilies();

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
ToolList labTools();
ToolList liquidTools();
ToolList gearTools();

} // namespace topple
