#pragma once

#include "widgets/tools/base/tool.h"

namespace topple {

/// Pulls a dynamic body by a spring. That is an input to the run, not an edit.
class GrabTool : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& /*pointer*/) override { cancel(); }
    bool isBusy() const override { return target_.has_value(); }
    void cancel() override;
    void paint(Surface& surface, const std::optional<Pointer>& pointer) override;
    bool followsPointer() const override { return false; }
    Qt::CursorShape cursor() const override { return Qt::OpenHandCursor; }

private:
    std::optional<Vec2> target_;
};

} // namespace topple
