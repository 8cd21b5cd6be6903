#pragma once

#include "widgets/tools/base/aim_tool.h"
#include "widgets/tools/base/span_tool.h"

// These tools apply impulses to a run, as inputs and not as edits. Each also starts the run.

namespace topple {

/// The drag goes from the explosion's centre to its reach.
class ExplosionTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    float radiusOf(const Span& span) const;
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
};

/// Pulls back from a body, which flies the other way.
class SlingshotTool : public AimTool {
public:
    using AimTool::AimTool;

    void press(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void paint(Surface& surface, const std::optional<Pointer>& pointer) override;
};

} // namespace topple
