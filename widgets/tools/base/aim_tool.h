#pragma once

#include "model/display/amounts.h"
#include "model/workspace/qt_text.h"
#include "widgets/painting/readouts.h"
#include "widgets/tools/base/tool.h"

namespace topple {

/// A tool whose gesture takes hold of a body, and gives it a velocity on release.
class AimTool : public Tool {
public:
    using Tool::Tool;

    bool isBusy() const override { return body_ != kWorld; }
    void cancel() override { body_ = kWorld; }

protected:
    /// Shows the refusal if the body is the world.
    void takeHold(BodyId body, const Pointer& pointer, const QString& refusal) {
        body_ = body;
        pressedAt_ = pointer.screen;
        if (body == kWorld)
            context().refuse(refusal);
    }

    bool isDragged(const Pointer& pointer) const { return isDrag(pressedAt_, pointer.screen); }

    /// Returns the held body's centre of mass, or nothing if no body is held or it has left the run.
    std::optional<Vec2> center() const {
        const WorldState& state = context().state();
        const auto slot = state.scene.bodies.slotOf(body_);
        return slot ? std::optional(state.motions[*slot].transform().toWorld((*state.masses)[*slot].center))
                    : std::nullopt;
    }

    void paintAim(Surface& surface, const Pointer& pointer, Vec2 from, Vec2 velocity) const {
        paintFlight(surface, from, velocity);
        paintCursorReadout(surface, pointer.screen,
                           tr("%1 at %2")
                               .arg(toQt(amountText(length(velocity), Unit::MetrePerSecond)),
                                    degreesReadout(std::atan2(velocity.y, velocity.x))));
    }

    BodyId body_ = kWorld;

private:
    QPointF pressedAt_;
};

} // namespace topple
