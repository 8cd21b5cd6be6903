#include "widgets/tools/items/liquid_tools.h"

#include "model/edit/arrange/transforming.h"
#include "model/edit/roundish.h"
#include "model/edit/shapes/liquefying.h"
#include "model/scene/state/pools.h"
#include "widgets/painting/readouts.h"
#include "widgets/tools/base/span_tool.h"
#include "widgets/tools/items/area_tool.h"
#include "widgets/tools/registry.h"

namespace topple {
namespace {

class PoolTool : public AreaTool {
public:
    using AreaTool::AreaTool;

private:
    Vec2 reachOfClick() const override { return {3, 2}; }

    void addArea(const Points& outline) override {
        addItem(tr("Add Liquid"),
                [&](Draft& draft) { return addLiquid(draft, {.points = outline}, particleSizeFor(camera())); });
    }
};

/// The drag goes from the tap along the velocity. A tap that begins on a moving body rides on it.
class TapTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    Vec2 velocityFor(const Span& span) const {
        constexpr float kDragSeconds = 0.4F;
        const float gentle = 3 * std::sqrt(kUsualGravity * particleSizeFor(camera()));
        const Vec2 drag = (span.to - span.from) / kDragSeconds;
        const Vec2 velocity = span.isClick() ? Vec2{0, -gentle} : normalized(drag) * std::min(length(drag), 8 * gentle);
        return {roundish(velocity.x), roundish(velocity.y)};
    }

    void finish(const Span& span) override {
        constexpr float kParticlesAcross = 4;
        const BodyId body = context().bodyAt(span.from, 0, &Body::moves);
        addItem(tr("Add Tap"), [&](Draft& draft) {
            Liquid tap{.type = LiquidType::Tap, .position = span.from, .velocity = velocityFor(span)};
            rehome(tap, {}, body, draft.motionOf(body).pose());
            const LiquidId id = addLiquid(draft, std::move(tap), particleSizeFor(camera()));
            const float width = roundish(kParticlesAcross * particleSizeOf(draft.scene));
            draft.change(id, [width](Liquid& added) { added.width = width; });
            return id;
        });
    }

    QString preview(Surface& surface, const Span& span) override {
        paintFlight(surface, span.from, velocityFor(span));
        return tr("%L1 m/s").arg(roundish(length(velocityFor(span))));
    }
};

} // namespace

ToolList liquidTools() {
    return {
        {"liquid",
         tr("Liquid"),
         {},
         tr("Drag from corner to corner. It fills the room that bodies leave"),
         makeTool<PoolTool>},
        {"tap", tr("Tap"), {}, tr("Click for a tap that runs, or drag the way it should squirt"), makeTool<TapTool>}};
}

} // namespace topple
