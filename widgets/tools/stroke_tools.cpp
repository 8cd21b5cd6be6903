#include "widgets/tools/stroke_tools.h"

#include "model/edit/joining.h"
#include "model/edit/sketching.h"
#include "model/scene/geometry.h"
#include "widgets/painting/readouts.h"

namespace topple {
namespace {

constexpr double kStrokeTolerancePixels = 1.5;
constexpr double kRopeLinkPixels = 20;

} // namespace

void StrokeTool::drag(const Pointer& pointer) {
    if (stroke_.empty())
        return;
    if (pointer.constrained())
        stroke_ = {stroke_.front(), stage().snapFrom(stroke_.front(), pointer)};
    else if (isDrag(camera().toScreen(stroke_.back()), pointer.screen))
        stroke_.push_back(pointer.world);
}

void StrokeTool::release(const Pointer& pointer) {
    Points stroke = std::exchange(stroke_, {});
    if (stroke.size() < 2)
        return;
    stroke.back() = stage().snapFrom(stroke.front(), pointer);
    finish(simplified(stroke, camera().metres(kStrokeTolerancePixels), false));
}

QString StrokeTool::dimensionsOf(const Points& stroke) const {
    const Vec2 size = boundsOf(Shape::chain(stroke), {}).size();
    return tr("%1 × %2").arg(metresReadout(size.x), metresReadout(size.y));
}

void StrokeTool::paint(Surface& surface, const std::optional<Pointer>& pointer) {
    paintPath(surface, stroke_, 2);
    paintSnapMark(surface, pointer);
    if (pointer && stroke_.size() > 1)
        paintCursorReadout(surface, pointer->screen, dimensionsOf(stroke_));
}

void FreehandTool::finish(const Points& stroke) {
    addBody(tr("Draw Outline"), polygonBody(withoutCrossings(stroke)));
}

void TerrainTool::finish(const Points& stroke) {
    addBody(tr("Draw Terrain"), terrainBody(stroke));
}

void RopeTool::finish(const Points& stroke) {
    const auto bodyAt = [&](Vec2 point) {
        const std::vector<BodyId> bodies = stage().bodiesAt(point);
        return bodies.empty() ? std::nullopt : std::optional(bodies.front());
    };
    std::optional<BodyId> last = bodyAt(stroke.back());
    const BodyId first = bodyAt(stroke.front()).value_or(kWorld);
    if (const Body* load = workspace().design().bodies.find(first); !last && load && load->type == BodyType::Dynamic)
        last = kWorld;
    const float linkLength = std::clamp(camera().metres(kRopeLinkPixels), 0.05F, 2.0F);
    std::vector<BodyId> links;
    if (workspace().edit(tr("Draw Rope"),
                         [&](Draft& draft) { links = addRope(draft, stroke, linkLength, first, last); }))
        workspace().selection().set({.bodies = {links.begin(), links.end()}});
}

QString RopeTool::dimensionsOf(const Points& stroke) const {
    return metresReadout(pathLength(stroke));
}

} // namespace topple
