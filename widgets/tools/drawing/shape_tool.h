#pragma once

#include "widgets/tools/base/span_tool.h"

namespace topple {

/// Draws a box from corner to corner, a circle from its centre, or a capsule between the centres of its caps. A click
/// makes one of a size that suits the zoom.
class ShapeTool : public SpanTool {
public:
    ShapeTool(ToolContext& context, ShapeType type) : SpanTool(context), type_(type) {}

private:
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
    Body bodyFor(const Span& span) const;
    Body boxFor(const Span& span) const;
    float usualSize() const { return float(camera().gridStep() * 2); }

    ShapeType type_;
};

} // namespace topple
