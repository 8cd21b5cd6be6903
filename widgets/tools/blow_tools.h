#pragma once

#include "widgets/tools/span_tool.h"

// Tools that strike a run, as inputs and not as edits. Each also sets it going.

namespace topple {

/// From its centre to its reach.
class ExplosionTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    float radiusOf(const Span& span) const;
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
};

/// Pulls back from a body, which flies the other way.
class SlingshotTool : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& /*pointer*/) override {}
    void release(const Pointer& pointer) override;
    bool isBusy() const override { return body_ != kWorld; }
    void cancel() override { body_ = kWorld; }
    void paint(Surface& surface, const std::optional<Pointer>& pointer) override;

private:
    /// Of mass. Empty if there is no body in the sling, or it has left the run.
    std::optional<Vec2> center() const;

    BodyId body_ = kWorld;
    QPointF pressedAt_;
};

} // namespace topple
