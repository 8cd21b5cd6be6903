#include "widgets/tools/base/stroke_tool.h"

#include "model/scene/items/shape_geometry.h"
#include "widgets/painting/readouts.h"

namespace topple {

void StrokeTool::drag(const Pointer& pointer) {
    if (stroke_.empty())
        return;
    if (pointer.constrained())
        stroke_ = {stroke_.front(), context().snapFrom(stroke_.front(), pointer)};
    else if (isDrag(camera().toScreen(stroke_.back()), pointer.screen))
        stroke_.push_back(pointer.world);
}

void StrokeTool::release(const Pointer& pointer) {
    Points stroke = std::exchange(stroke_, {});
    if (stroke.size() < 2)
        return;
    stroke.back() = context().snapFrom(stroke.front(), pointer);
    finish(stroke);
}

float StrokeTool::tolerance() const {
    constexpr double kTolerancePixels = 1.5;
    return camera().metres(kTolerancePixels);
}

QString StrokeTool::dimensionsOf(const Points& stroke) const {
    return sizeReadout(boundsOf(Shape::chain(stroke), {}).size());
}

void StrokeTool::paint(Surface& surface, const std::optional<Pointer>& pointer) {
    paintPath(surface, stroke_, 2);
    paintSnapMark(surface, pointer);
    if (pointer && stroke_.size() > 1)
        paintCursorReadout(surface, pointer->screen, dimensionsOf(stroke_));
}

} // namespace topple
