#pragma once

#include "widgets/tools/base/span_tool.h"

namespace topple {

/// A click on a label edits its text. Elsewhere it asks for the text of a new label, which rides on the body under it.
class LabelTool : public SpanTool {
public:
    using SpanTool::SpanTool;

    Qt::CursorShape cursor() const override { return Qt::IBeamCursor; }

private:
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
};

} // namespace topple
