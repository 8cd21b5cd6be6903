#include "widgets/tools/base/aim_tool.h"

#include "model/display/amounts.h"
#include "model/workspace/qt_text.h"
#include "widgets/painting/readouts.h"

namespace topple {

void AimTool::takeHold(BodyId body, const Pointer& pointer, const QString& refusal) {
    body_ = body;
    pressedAt_ = pointer.screen;
    if (body == kWorld)
        context().refuse(refusal);
}

std::optional<Vec2> AimTool::center() const {
    const WorldState& state = context().state();
    const auto slot = state.scene.bodies.slotOf(body_);
    return slot ? std::optional(state.motions[*slot].transform().toWorld((*state.masses)[*slot].center)) : std::nullopt;
}

void AimTool::paintAim(Surface& surface, const Pointer& pointer, Vec2 from, Vec2 velocity) const {
    paintFlight(surface, from, velocity);
    paintCursorReadout(surface, pointer.screen,
                       tr("%1 at %2")
                           .arg(toQt(amountText(length(velocity), Unit::MetrePerSecond)),
                                degreesReadout(std::atan2(velocity.y, velocity.x))));
}

} // namespace topple
