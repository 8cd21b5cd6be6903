#include "widgets/tools/base/span_tool.h"

#include "widgets/painting/readouts.h"

namespace topple {

void SpanTool::press(const Pointer& pointer) {
    const Vec2 point = context().snap(pointer);
    span_ = {point, point};
    pressedAt_ = pointer.screen;
}

void SpanTool::drag(const Pointer& pointer) {
    if (!span_)
        return;
    span_->to = isDrag(pressedAt_, pointer.screen) ? context().snapFrom(span_->from, pointer) : span_->from;
    span_->constrained = pointer.constrained();
    span_->free = pointer.modifiers.testFlag(Qt::ControlModifier);
    span_->size = context().snapLength(distance(span_->from, span_->to), pointer);
}

void SpanTool::release(const Pointer& /*pointer*/) {
    if (const auto span = std::exchange(span_, std::nullopt))
        finish(*span);
}

void SpanTool::paint(Surface& surface, const std::optional<Pointer>& pointer) {
    if (span_ && pointer)
        paintCursorReadout(surface, pointer->screen, preview(surface, *span_));
    else
        paintSnapMark(surface, pointer);
}

} // namespace topple
