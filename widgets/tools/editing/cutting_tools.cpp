#include "io/formats/matter/centres.h"
#include "model/edit/shapes/cutting.h"
#include "widgets/painting/readouts.h"
#include "widgets/style/theme.h"
#include "widgets/tools/base/stroke_tool.h"
#include "widgets/tools/registry.h"

namespace topple {
namespace {

constexpr double kBrushPixels = 24;

/// Changes the bodies that a stroke passes over, unless they are hidden or locked.
class CuttingTool : public StrokeTool {
public:
    using StrokeTool::StrokeTool;

    /// The stroke does not snap to the bodies that it cuts.
    void press(const Pointer& pointer) override { stroke_ = {pointer.world}; }

    void release(const Pointer& pointer) override {
        Points stroke = std::exchange(stroke_, {});
        if (stroke.empty())
            return;
        if (!pointer.constrained() || stroke.size() == 1)
            stroke.push_back(pointer.world);
        finish(simplified(stroke, tolerance() / 2, false));
    }

protected:
    using Cut = std::function<std::set<BodyId>(Draft&, const std::set<BodyId>&)>;

    /// Cuts the bodies within reach of the stroke's bounds. Returns false if there was nothing to do.
    bool cut(const QString& title, const Points& stroke, float reach, const Cut& work) {
        Bounds area;
        for (const Vec2 point : stroke)
            area.add(point, reach);
        const std::set<BodyId> bodies = context().editableBodiesNear(area);
        const std::uint64_t revision = workspace().document().revision();
        const bool refused =
            !workspace().edit(title, [&](Draft& draft) { matter::centreOrigins(draft, work(draft, bodies)); });
        return refused || workspace().document().revision() != revision;
    }
};

class KnifeTool : public CuttingTool {
public:
    using CuttingTool::CuttingTool;

    void paint(Surface& surface, const std::optional<Pointer>& /*pointer*/) override { paintPath(surface, stroke_, 2); }

private:
    void finish(const Points& stroke) override {
        if (!cut(tr("Cut"), stroke, 0,
                 [&](Draft& draft, const auto& bodies) { return cutAlong(draft, bodies, stroke); }))
            context().refuse(tr("Nothing fell apart. Draw right across a body that is not locked"));
    }
};

/// The eraser's brush keeps its size on screen, so zooming in makes it finer.
class EraserTool : public CuttingTool {
public:
    using CuttingTool::CuttingTool;

    void paint(Surface& surface, const std::optional<Pointer>& pointer) override {
        QPolygonF line;
        for (const Vec2 point : stroke_)
            line << camera().toScreen(point);
        surface.painter().setPen(QPen(QColor::fromRgba(withAlpha(theme().accent.rgb(), 90)), kBrushPixels,
                                      Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        surface.painter().drawPolyline(line);
        if (pointer)
            surface.disc(pointer->screen, kBrushPixels / 2, accentStyle());
    }

private:
    void finish(const Points& stroke) override {
        const float width = camera().metres(kBrushPixels);
        cut(tr("Erase"), stroke, width,
            [&](Draft& draft, const auto& bodies) { return eraseAlong(draft, bodies, stroke, width); });
    }
};

} // namespace

ToolList cuttingTools() {
    return {{"knife", tr("Knife"), Qt::SHIFT | Qt::Key_K,
             tr("Draw across bodies to cut them apart; Shift keeps it straight"), makeTool<KnifeTool>},
            {"eraser", tr("Eraser"), Qt::SHIFT | Qt::Key_X,
             tr("Click or draw to take bites and holes out of bodies. Zoom in for a finer brush"),
             makeTool<EraserTool>}};
}

} // namespace topple
