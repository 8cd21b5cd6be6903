#include "model/edit/arrange/organising.h"
#include "model/edit/joints/joining.h"
#include "model/edit/shapes/sketching.h"
#include "model/geometry/curves.h"
#include "model/geometry/regions.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "widgets/painting/readouts.h"
#include "widgets/tools/base/stroke_tool.h"
#include "widgets/tools/registry.h"

namespace topple {
namespace {

constexpr double kRopeLinkPixels = 20;
constexpr double kExtensionReachPixels = 8;

class FreehandTool : public StrokeTool {
public:
    using StrokeTool::StrokeTool;

private:
    void finish(const Points& stroke) override {
        try {
            addBody(tr("Draw Outline"), freehandBody(stroke, tolerance()));
        } catch (const TooIntricate&) {
            context().refuse(toQt(TooIntricate::cause()));
        }
    }
};

/// A stroke that begins or ends at an end of a chain continues that chain.
class TerrainTool : public StrokeTool {
public:
    using StrokeTool::StrokeTool;

private:
    void finish(const Points& stroke) override {
        const Points curve = curveFittedTo(stroke, tolerance(), false);
        if (!extend(curve) && !extend({curve.rbegin(), curve.rend()}))
            addBody(tr("Draw Terrain"), terrainBody(curve, camera().visibleArea().low.y));
    }

    bool extend(const Points& curve) {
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
};

/// Each end is tied to the body under it. With none there, the start is tied to the world and the end hangs free.
class RopeTool : public StrokeTool {
public:
    using StrokeTool::StrokeTool;

private:
    void finish(const Points& stroke) override {
        const BodyId first = context().bodyAt(stroke.front());
        const BodyId last = context().bodyAt(stroke.back());
        const Body* load = workspace().design().bodies.find(first);
        const bool isTied = last != kWorld || (load && load->type == BodyType::Dynamic);
        const float linkLength = std::clamp(camera().metres(kRopeLinkPixels), 0.05F, 2.0F);
        const Points path = simplified(stroke, tolerance(), false);
        workspace().editAndSelect(tr("Draw Rope"), [&](Draft& draft) {
            const std::vector<BodyId> links =
                addRope(draft, path, linkLength, first, isTied ? std::optional(last) : std::nullopt);
            const std::string name = GroupNames(draft.scene).take("rope 1");
            ItemRefs parts = refsTo(links);
            for (const Change<Joint>& pin : draft.scene.joints.changesSince(draft.base().joints))
                parts.emplace_back(pin.id());
            setGroup(draft, parts, name);
            for (int count = 0; const BodyId id : links)
                draft.change(id, [&](Body& link) { link.name = fmt::format("{} link {}", name, ++count); });
            return Selected::of(refsTo(links));
        });
    }

    QString dimensionsOf(const Points& stroke) const override { return metresReadout(pathLength(stroke)); }
};

} // namespace

ToolList strokeTools() {
    return {{"freehand", tr("Freehand"), Qt::Key_H,
             tr("Draw an outline; it closes by itself. Go round inside it for a hole"), makeTool<FreehandTool>},
            {"terrain", tr("Terrain"), Qt::Key_T,
             tr("Draw the ground, or go on from one of its ends; Shift keeps it straight"), makeTool<TerrainTool>},
            {"rope", tr("Rope"), Qt::Key_R, tr("Draw a chain of links; its ends are tied to the bodies under them"),
             makeTool<RopeTool>}};
}

} // namespace topple
