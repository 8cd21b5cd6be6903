#pragma once

#include "widgets/tools/base/tool.h"

namespace topple {

/// Places the chosen prefab with its pivot at each click.
class StampTool : public Tool {
public:
    using Tool::Tool;

    /// This tool is not in the tool strip. Choosing a prefab starts it.
    static const ToolInfo& info();

    void release(const Pointer& pointer) override;
    void paint(Surface& surface, const std::optional<Pointer>& pointer) override;
};

} // namespace topple
