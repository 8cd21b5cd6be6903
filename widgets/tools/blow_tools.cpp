#include "widgets/tools/blow_tools.h"

#include "model/scene/geometry.h"
#include "widgets/painting/readouts.h"

namespace topple {
namespace {

/// In metres a second, for each metre that it is pulled.
constexpr float kSlingSpeed = 4;

} // namespace

float ExplosionTool::radiusOf(const Span& span) const {
    return span.isClick() ? camera().metres(130) : distance(span.from, span.to);
}

void ExplosionTool::finish(const Span& span) {
    const float radius = radiusOf(span);
    const WorldState& state = stage().state();
    std::vector<float> massesPerMetre;
    for (const Slot slot : stage().painter.bodiesNear(state, Bounds::around(span.from, radius))) {
        const Body& body = *state.scene.bodies.atSlot(slot);
        if (body.type == BodyType::Dynamic && body.enabled && !body.shapes.empty())
            massesPerMetre.push_back((*state.masses)[slot].mass / length(boundsOf(body, Transform()).size()));
    }
    if (massesPerMetre.empty())
        return stage().refuse(tr("There is no dynamic body within its reach"));
    // The commonest body would rise a few radii on Earth, whatever the scene's scale and materials.
    const auto median = massesPerMetre.begin() + std::ssize(massesPerMetre) / 2;
    std::ranges::nth_element(massesPerMetre, median);
    workspace().simulation().input(Blast{span.from, radius, *median * std::sqrt(100 * radius)});
    workspace().simulation().setRunning(true);
}

QString ExplosionTool::preview(Surface& surface, const Span& span) {
    surface.disc(camera().toScreen(span.from), radiusOf(span) * camera().scale,
                 {withAlpha(theme().warning.rgb(), 40), theme().warning.rgb()});
    return tr("radius %1").arg(metresReadout(radiusOf(span)));
}

void SlingshotTool::press(const Pointer& pointer) {
    takeHold(stage().dynamicBodyAt(pointer.world, Stage::Among::BornToo), pointer, tr("Pull back from a dynamic body"));
}

void SlingshotTool::release(const Pointer& pointer) {
    if (const std::optional<Vec2> from = center(); from && isDragged(pointer)) {
        const MassData mass = massOf(*stage().state().scene.bodies.find(body_));
        workspace().simulation().input(Kick{body_, mass.center, (*from - pointer.world) * (kSlingSpeed * mass.mass)});
        workspace().simulation().setRunning(true);
    }
    cancel();
}

void SlingshotTool::paint(Surface& surface, const std::optional<Pointer>& pointer) {
    const std::optional<Vec2> from = center();
    if (!from || !pointer)
        return;
    const Vec2 velocity = stage().state().motionOf(body_)->linearVelocity + (*from - pointer->world) * kSlingSpeed;
    surface.line(camera().toScreen(*from), pointer->screen, accentInk().edge, 2);
    paintAim(surface, *pointer, *from, velocity);
}

} // namespace topple
