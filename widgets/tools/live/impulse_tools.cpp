#include "widgets/tools/live/impulse_tools.h"

#include "widgets/painting/readouts.h"

namespace topple {
namespace {

/// The speed in metres a second for each metre that the slingshot is pulled.
constexpr float kSlingSpeed = 4;

} // namespace

float ExplosionTool::radiusOf(const Span& span) const {
    return span.isClick() ? camera().metres(130) : distance(span.from, span.to);
}

void ExplosionTool::finish(const Span& span) {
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

QString ExplosionTool::preview(Surface& surface, const Span& span) {
    surface.disc(camera().toScreen(span.from), radiusOf(span) * camera().scale,
                 {withAlpha(theme().warning.rgb(), 40), theme().warning.rgb()});
    return tr("radius %1").arg(metresReadout(radiusOf(span)));
}

void SlingshotTool::press(const Pointer& pointer) {
    takeHold(context().dynamicBodyAt(pointer.world, ToolContext::Among::SpawnedToo), pointer,
             tr("Pull back from a dynamic body"));
}

void SlingshotTool::release(const Pointer& pointer) {
    if (const std::optional<Vec2> from = center(); from && isDragged(pointer)) {
        workspace().simulation().input(Launch{body_, (*from - pointer.world) * kSlingSpeed});
        workspace().simulation().setRunning(true);
    }
    cancel();
}

void SlingshotTool::paint(Surface& surface, const std::optional<Pointer>& pointer) {
    const std::optional<Vec2> from = center();
    if (!from || !pointer)
        return;
    const Vec2 velocity = context().state().motionOf(body_)->linearVelocity + (*from - pointer->world) * kSlingSpeed;
    surface.line(camera().toScreen(*from), pointer->screen, accentStyle().edge, 2);
    paintAim(surface, *pointer, *from, velocity);
}

} // namespace topple
