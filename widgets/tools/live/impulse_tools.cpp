#include "widgets/painting/readouts.h"
#include "widgets/tools/base/aim_tool.h"
#include "widgets/tools/base/span_tool.h"
#include "widgets/tools/registry.h"

// These tools apply impulses to a run, as inputs and not as edits. Each also starts the run.

namespace topple {
namespace {

/// The drag goes from the explosion's centre to its reach.
class ExplosionTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    float radiusOf(const Span& span) const {
        return span.isClick() ? camera().metres(130) : distance(span.from, span.to);
    }

    void finish(const Span& span) override {
        const float radius = radiusOf(span);
        const WorldState& state = context().state();
        const auto isThrown = [&state](Slot slot) {
            const Body& body = *state.scene.bodies.atSlot(slot);
            return body.type == BodyType::Dynamic && body.enabled && !body.shapes.empty();
        };
        if (std::ranges::none_of(context().painter.bodiesNear(state, Bounds::around(span.from, radius)), isThrown))
            return context().refuse(tr("There is no dynamic body within its reach"));
        workspace().simulation().input(Blast{span.from, radius});
        workspace().simulation().setRunning(true);
    }

    QString preview(Surface& surface, const Span& span) override {
        surface.disc(camera().toScreen(span.from), radiusOf(span) * camera().scale,
                     {withAlpha(theme().warning.rgb(), 40), theme().warning.rgb()});
        return tr("radius %1").arg(metresReadout(radiusOf(span)));
    }
};

/// Pulls back from a body, which flies the other way.
class SlingshotTool : public AimTool {
public:
    using AimTool::AimTool;

    void press(const Pointer& pointer) override {
        takeHold(context().dynamicBodyAt(pointer.world, ToolContext::Among::SpawnedToo), pointer,
                 tr("Pull back from a dynamic body"));
    }

    void release(const Pointer& pointer) override {
        if (const std::optional<Vec2> from = center(); from && isDragged(pointer)) {
            workspace().simulation().input(
                Launch{body_, (*from - pointer.world) * workspace().design().view.slingSpeed});
            workspace().simulation().setRunning(true);
        }
        cancel();
    }

    void paint(Surface& surface, const std::optional<Pointer>& pointer) override {
        const std::optional<Vec2> from = center();
        if (!from || !pointer)
            return;
        const Vec2 velocity = context().state().motionOf(body_)->linearVelocity +
                              (*from - pointer->world) * workspace().design().view.slingSpeed;
        surface.line(camera().toScreen(*from), pointer->screen, accentStyle().edge, 2);
        paintAim(surface, *pointer, *from, velocity);
    }
};

} // namespace

ToolList impulseTools() {
    return {{"slingshot", tr("Slingshot"), Qt::Key_Z, tr("Pull back from a body and let go"), makeTool<SlingshotTool>},
            {"explosion", tr("Explosion"), Qt::Key_X, tr("Click to set one off, or drag to choose its reach"),
             makeTool<ExplosionTool>}};
}

} // namespace topple
