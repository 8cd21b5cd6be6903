#include "widgets/tools/drawing/polygon_tool.h"

#include "model/edit/shapes/sketching.h"
#include "widgets/common/key_names.h"
#include "widgets/painting/readouts.h"

namespace topple {

bool PolygonTool::closes(const Pointer& pointer) const {
    return corners_.size() >= 3 && lengthOf(camera().toScreen(corners_.front()) - pointer.screen) <= 8;
}

Vec2 PolygonTool::nextCorner(const Pointer& pointer) const {
    if (corners_.empty())
        return context().snap(pointer);
    return closes(pointer) ? corners_.front() : context().snapFrom(corners_.back(), pointer);
}

void PolygonTool::release(const Pointer& pointer) {
    workspace().selection().clear(); // Otherwise one Backspace too many would delete the selection.
    if (closes(pointer))
        finish();
    else if (const Vec2 corner = nextCorner(pointer); corners_.empty() || corner != corners_.back())
        corners_.push_back(corner);
}

bool PolygonTool::doubleClick(const Pointer& pointer) {
    if (corners_.empty())
        return true;
    if (const Vec2 corner = nextCorner(pointer); distance(corner, corners_.back()) > camera().metres(8))
        corners_.push_back(corner);
    finish();
    return true;
}

bool PolygonTool::key(int key) {
    if (corners_.empty())
        return false;
    if (key == Qt::Key_Backspace)
        corners_.pop_back();
    else if (isEnter(key))
        finish();
    else
        return false;
    return true;
}

void PolygonTool::finish() {
    if (addBody(tr("Draw Polygon"), polygonBody(corners_)))
        corners_.clear();
}

void PolygonTool::paint(Surface& surface, const std::optional<Pointer>& pointer) {
    if (corners_.empty()) {
        paintSnapMark(surface, pointer);
        return;
    }
    Points outline = corners_;
    if (pointer)
        outline.push_back(nextCorner(*pointer));
    paintPreview(surface, {.shapes = {Shape::polygon(outline)}});
    for (const Vec2 corner : corners_)
        surface.disc(camera().toScreen(corner), corner == corners_.front() ? 6 : 4,
                     {theme().canvas.rgb(), accentStyle().edge, 2});
    if (!pointer)
        return;
    const Vec2 side = outline.back() - corners_.back();
    paintCursorReadout(
        surface, pointer->screen,
        closes(*pointer) ? tr("Close")
                         : tr("%1 at %2").arg(metresReadout(length(side)), degreesReadout(std::atan2(side.y, side.x))));
}

} // namespace topple
