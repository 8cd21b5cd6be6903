#pragma once

#include "widgets/tools/registry.h"
#include "widgets/tools/tool.h"

namespace topple {

/// Places the stage's prefab with its pivot at each click.
class StampTool : public Tool {
public:
    using Tool::Tool;

    /// It is in no strip: choosing a prefab starts it.
    static const ToolInfo& info();

    void release(const Pointer& pointer) override;
    void paint(Surface& surface, const std::optional<Pointer>& pointer) override;
};

} // namespace topple
