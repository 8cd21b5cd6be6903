#pragma once

#include "widgets/painting/readouts.h"
#include "widgets/tools/base/tool.h"

namespace topple {

/// A tool whose gesture is a click, or a drag from one snapped point to another.
class SpanTool : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& pointer) override {
        const Vec2 point = context().snap(pointer);
        span_ = {point, point};
        pressedAt_ = pointer.screen;
    }

    void drag(const Pointer& pointer) override {
        if (!span_)
            return;
        span_->to = isDrag(pressedAt_, pointer.screen) ? context().snapFrom(span_->from, pointer) : span_->from;
        span_->constrained = pointer.constrained();
        span_->free = pointer.modifiers.testFlag(Qt::ControlModifier);
        span_->size = context().snapLength(distance(span_->from, span_->to), pointer);
    }

    void release(const Pointer& /*pointer*/) override {
        if (const auto span = std::exchange(span_, std::nullopt))
            finish(*span);
    }

    bool isBusy() const override { return span_.has_value(); }
    void cancel() override { span_.reset(); }

    void paint(Surface& surface, const std::optional<Pointer>& pointer) override {
        if (span_ && pointer)
            paintCursorReadout(surface, pointer->screen, preview(surface, *span_));
        else
            paintSnapMark(surface, pointer);
    }

protected:
    struct Span {
        Vec2 from;
        Vec2 to;
        bool constrained = false;
        float size = 0;    ///< The span's length, which is snapped separately from its ends.
        bool free = false; ///< Whether Ctrl is held.

        bool isClick() const { return from == to; }
    };

    virtual void finish(const Span& span) = 0;
    /// Returns the dimensions to show at the cursor.
    virtual QString preview(Surface& surface, const Span& span) = 0;

    std::optional<Span> span_;

private:
    QPointF pressedAt_;
};

} // namespace topple
