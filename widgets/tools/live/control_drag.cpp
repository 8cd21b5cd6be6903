#include "widgets/tools/live/control_drag.h"

#include "model/fields/controls.h"

namespace topple {

const Control* ControlDrag::controlAt(Vec2 point) const {
    const Scene& scene = workspace_.frame()->world->scene;
    const Control* topmost = nullptr;
    for (const Control& control : ofKind<Control>(scene)) {
        Bounds reach = control.grip();
        reach.add(reach.low, 0.3F * control.size);
        reach.add(Vec2{reach.high.x + 0.3F * control.size, reach.high.y});
        if (reach.contains(point) && !scene.metadata.of(control.id).hidden)
            topmost = &control;
    }
    return topmost;
}

bool ControlDrag::press(Vec2 point) {
    const Control* control = controlAt(point);
    if (!control)
        return false;
    held_ = *control;
    sceneNumber_ = workspace_.frame()->sceneNumber;
    gesture_ = newGesture();
    const bool isOn = control->shareOf(valueOf(*control, *workspace_.frame()->world).value_or(0)) > 0.5F;
    if (control->type == ControlType::Slider)
        drag(point);
    else
        move(held_->id, held_->type == ControlType::Switch && isOn ? held_->minimum : held_->maximum);
    return true;
}

void ControlDrag::drag(Vec2 point) {
    if (!held_ || held_->type != ControlType::Slider)
        return;
    const Bounds grip = held_->grip();
    move(held_->id, std::lerp(held_->minimum, held_->maximum, (point.x - grip.low.x) / grip.size().x));
}

void ControlDrag::release() {
    if (const auto control = std::exchange(held_, std::nullopt); control && control->type == ControlType::Button)
        move(control->id, control->minimum);
}

void ControlDrag::move(ControlId id, float value) {
    if (sceneNumber_ == workspace_.sceneNumber())
        workspace_.moveControl(id, value, gesture_, isPresenting_);
}

} // namespace topple
