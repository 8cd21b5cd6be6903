#include "model/history/drag_gesture.h"

#include "model/display/player_view.h"

namespace topple {

DragGesture::Inputs DragGesture::press(const WorldState& state, Vec2 point, BodyId body, Vec2 anchor) {
    Inputs inputs = cancel();
    const Body* found = state.scene.bodies.find(body);
    body_ = found && isDraggable(*found, state.scene) ? body : kWorld;
    point_ = point;
    isGrab_ = body_ != kWorld && state.scene.view.drag == DragAction::Grab;
    const BodyId pulled = isGrab_ ? kWorld : body_;
    isPointer_ = pulled != kWorld || readsPointer(state.scene);
    if (isPointer_)
        inputs.emplace_back(PointerChange{hand_, PointerChange::Type::Down, point, pulled});
    if (isGrab_)
        inputs.emplace_back(Grab{hand_, body, anchor});
    return inputs;
}

DragGesture::Inputs DragGesture::move(Vec2 point) {
    Inputs inputs;
    if (std::exchange(point_, point) != point && isPointer_)
        inputs.emplace_back(PointerChange{hand_, PointerChange::Type::Move, point});
    if (isGrab_)
        inputs.emplace_back(Drag{hand_, point});
    return inputs;
}

DragGesture::Inputs DragGesture::release(const WorldState& state) {
    const Body* body = isGrab_ ? nullptr : state.scene.bodies.find(body_);
    const auto pull = body && isDraggable(*body, state.scene) ? slingPullOf(state, body_, point_) : std::nullopt;
    Inputs inputs = cancel();
    if (pull)
        inputs.emplace_back(Launch{body->id, pull->velocity});
    return inputs;
}

DragGesture::Inputs DragGesture::cancel() {
    Inputs inputs;
    if (std::exchange(isGrab_, false))
        inputs.emplace_back(Release{hand_});
    if (std::exchange(isPointer_, false))
        inputs.emplace_back(PointerChange{hand_, PointerChange::Type::Up, point_});
    body_ = kWorld;
    return inputs;
}

} // namespace topple
