#include "widgets/tools/drawing/stroke_tools.h"

#include "model/edit/joints/joining.h"
#include "model/edit/shapes/sketching.h"
#include "model/geometry/curves.h"
#include "model/geometry/regions.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "widgets/painting/readouts.h"

namespace topple {
namespace {

constexpr double kStrokeTolerancePixels = 1.5;
constexpr double kRopeLinkPixels = 20;
constexpr double kExtensionReachPixels = 8;

} // namespace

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
    return camera().metres(kStrokeTolerancePixels);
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

void FreehandTool::finish(const Points& stroke) {
    try {
        addBody(tr("Draw Outline"), freehandBody(stroke, tolerance()));
    } catch (const TooIntricate&) {
        context().refuse(toQt(TooIntricate::cause()));
    }
}

void TerrainTool::finish(const Points& stroke) {
    const Points curve = curveFittedTo(stroke, tolerance(), false);
    if (!extend(curve) && !extend({curve.rbegin(), curve.rend()}))
        addBody(tr("Draw Terrain"), terrainBody(curve, camera().visibleArea().low.y));
}

bool TerrainTool::extend(const Points& curve) {
    const float reach = camera().metres(kExtensionReachPixels);
    for (const BodyId id : context().editableBodiesNear(Bounds::around(curve.front(), reach))) {
        const Transform place = context().currentDraft().motionOf(id).transform();
        Points local(curve.size());
        std::ranges::transform(curve, local.begin(), [&](Vec2 point) { return place.toLocal(point); });
        const auto endsHere = [&](const Shape& shape) {
            return !isClosed(shape) && std::min(distance(shape.points.front(), local.front()),
                                                distance(shape.points.back(), local.front())) <= reach;
        };
        if (std::ranges::none_of(workspace().design().bodies.find(id)->shapes, endsHere))
            continue;
        addItem(tr("Extend Terrain"), [&](Draft& draft) {
            draft.change(id, [&](Body& body) { extendChain(*std::ranges::find_if(body.shapes, endsHere), local); });
            return id;
        });
        return true;
    }
    return false;
}

void RopeTool::finish(const Points& stroke) {
    const BodyId first = context().bodyAt(stroke.front());
    const BodyId last = context().bodyAt(stroke.back());
    const Body* load = workspace().design().bodies.find(first);
    const bool isTied = last != kWorld || (load && load->type == BodyType::Dynamic);
    const float linkLength = std::clamp(camera().metres(kRopeLinkPixels), 0.05F, 2.0F);
    const Points path = simplified(stroke, tolerance(), false);
    workspace().editAndSelect(tr("Draw Rope"), [&](Draft& draft) {
        return Selected::of(
            refsTo(addRope(draft, path, linkLength, first, isTied ? std::optional(last) : std::nullopt)));
    });
}

QString RopeTool::dimensionsOf(const Points& stroke) const {
    return metresReadout(pathLength(stroke));
}

} // namespace topple
