#pragma once

#include "widgets/tools/base/span_tool.h"

namespace topple {

/// A tool whose drag goes from corner to corner of an area.
class AreaTool : public SpanTool {
public:
    using SpanTool::SpanTool;

protected:
    /// A click makes an area that reaches so many steps of the grid to either side.
    virtual Vec2 reachOfClick() const = 0;
    virtual void addArea(const Points& outline) = 0;

private:
    Points outlineOf(const Span& span) const {
        const Vec2 half = span.isClick() ? reachOfClick() * float(camera().gridStep()) : Vec2{};
        const Bounds box = Bounds::between(span.from - half, span.to + half);
        return {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    }

    void finish(const Span& span) final { addArea(outlineOf(span)); }

    QString preview(Surface& surface, const Span& span) final {
        const Points outline = outlineOf(span);
        paintPreview(surface, {.shapes = {Shape::polygon(outline)}});
        return sizeReadout(outline[2] - outline[0]);
    }
};

} // namespace topple
