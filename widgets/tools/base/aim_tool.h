#pragma once

#include "widgets/tools/base/tool.h"

namespace topple {

/// A tool whose gesture takes hold of a body, and gives it a velocity on release.
class AimTool : public Tool {
public:
    using Tool::Tool;

    bool isBusy() const override { return body_ != kWorld; }
    void cancel() override { body_ = kWorld; }

protected:
    /// Shows the refusal if the body is the world.
    void takeHold(BodyId body, const Pointer& pointer, const QString& refusal);
    bool isDragged(const Pointer& pointer) const { return isDrag(pressedAt_, pointer.screen); }
    /// Returns the held body's centre of mass, or nothing if no body is held or it has left the run.
    std::optional<Vec2> center() const;
    void paintAim(Surface& surface, const Pointer& pointer, Vec2 from, Vec2 velocity) const;

    BodyId body_ = kWorld;

private:
    QPointF pressedAt_;
};

} // namespace topple
