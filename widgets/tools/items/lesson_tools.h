#pragma once

#include "widgets/tools/base/aim_tool.h"
#include "widgets/tools/base/span_tool.h"

namespace topple {

/// Sets a body's velocity, and shows its arrow.
class VelocityTool : public AimTool {
public:
    using AimTool::AimTool;

    void press(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void paint(Surface& surface, const std::optional<Pointer>& pointer) override;

private:
    Vec2 velocityAt(Vec2 from, const Pointer& pointer) const;
};

class TracerTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
};

/// Adds a ruler or a protractor, whose ends stick to the moving bodies under them.
class GaugeTool : public SpanTool {
public:
    GaugeTool(ToolContext& context, GaugeType type) : SpanTool(context), type_(type) {}

private:
    Gauge gaugeFor(const Span& span) const;
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;

    GaugeType type_;
};

/// Asks what the new control is to set: a property of what the drag began on, of the selection, or of the world.
class ControlTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    ItemRef subjectAt(Vec2 point) const;
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
};

} // namespace topple
