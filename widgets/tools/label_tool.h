#pragma once

#include "widgets/tools/span_tool.h"

namespace topple {

/// A click asks for the text of a new label, which rides on the body under it, or for that of the label under it.
class LabelTool : public SpanTool {
public:
    using SpanTool::SpanTool;

    Qt::CursorShape cursor() const override { return Qt::IBeamCursor; }

private:
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
};

} // namespace topple
