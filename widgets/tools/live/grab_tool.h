#pragma once

#include "model/history/drag_gesture.h"
#include "widgets/tools/base/tool.h"

namespace topple {

/// Does what the scene says that a drag does: usually it pulls a body by a spring. That is an input to the run, not an
/// edit.
class GrabTool : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool isBusy() const override { return gesture_.isActive(); }
    bool letsCameraMove() const override { return gesture_.body() == kWorld; }
    void cancel() override;
    void paint(Surface& surface, const std::optional<Pointer>& pointer) override;
    bool followsPointer() const override { return false; }
    Qt::CursorShape cursor() const override { return Qt::OpenHandCursor; }

private:
    void send(const DragGesture::Inputs& inputs);

    DragGesture gesture_;
    Vec2 target_;
};

} // namespace topple
