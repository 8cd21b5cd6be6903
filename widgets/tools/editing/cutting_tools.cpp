#include "widgets/tools/editing/cutting_tools.h"

#include "io/formats/matter/centres.h"
#include "model/edit/shapes/cutting.h"
#include "model/scene/items/shape_geometry.h"
#include "widgets/painting/readouts.h"
#include "widgets/style/theme.h"

namespace topple {
namespace {

constexpr double kBrushPixels = 24;

} // namespace

void CuttingTool::press(const Pointer& pointer) {
    stroke_ = {pointer.world};
}

void CuttingTool::release(const Pointer& pointer) {
    Points stroke = std::exchange(stroke_, {});
    if (stroke.empty())
        return;
    if (!pointer.constrained() || stroke.size() == 1)
        stroke.push_back(pointer.world);
    finish(simplified(stroke, tolerance() / 2, false));
}

bool CuttingTool::cut(const QString& title, const Points& stroke, float reach, const Cut& work) {
    Bounds area;
    for (const Vec2 point : stroke)
        area.add(point, reach);
    const std::set<BodyId> bodies = context().editableBodiesNear(area);
    const std::uint64_t revision = workspace().document().revision();
    const bool refused =
        !workspace().edit(title, [&](Draft& draft) { matter::centreOrigins(draft, work(draft, bodies)); });
    return refused || workspace().document().revision() != revision;
}

void KnifeTool::paint(Surface& surface, const std::optional<Pointer>& /*pointer*/) {
    paintPath(surface, stroke_, 2);
}

void KnifeTool::finish(const Points& stroke) {
    if (!cut(tr("Cut"), stroke, 0, [&](Draft& draft, const auto& bodies) { return cutAlong(draft, bodies, stroke); }))
        context().refuse(tr("Nothing fell apart. Draw right across a body that is not locked"));
}

void EraserTool::paint(Surface& surface, const std::optional<Pointer>& pointer) {
    QPolygonF line;
    for (const Vec2 point : stroke_)
        line << camera().toScreen(point);
    surface.painter().setPen(QPen(QColor::fromRgba(withAlpha(theme().accent.rgb(), 90)), kBrushPixels, Qt::SolidLine,
                                  Qt::RoundCap, Qt::RoundJoin));
    surface.painter().drawPolyline(line);
    if (pointer)
        surface.disc(pointer->screen, kBrushPixels / 2, accentStyle());
}

void EraserTool::finish(const Points& stroke) {
    const float width = camera().metres(kBrushPixels);
    cut(tr("Erase"), stroke, width,
        [&](Draft& draft, const auto& bodies) { return eraseAlong(draft, bodies, stroke, width); });
}

} // namespace topple
