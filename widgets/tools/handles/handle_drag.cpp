#include "widgets/tools/handles/handle_drag.h"

#include "widgets/tools/base/tool.h"

namespace topple {

HandleDrag::HandleDrag(ToolContext& context, Handle handle, const Pointer& pressed)
    : context_(context), handle_(std::move(handle)), pressed_(pressed), before_(context.workspace.design()),
      revision_(context.workspace.document().revision()) {
    if (!handle_.holdsBodies)
        return;
    const Draft present = context.currentDraft();
    for (const BodyId id : context.workspace.selected().bodies)
        poses_.push_back({id, present.motionOf(id)});
}

void HandleDrag::restore(Draft& draft) const {
    draft.restartFrom(before_);
    const bool running = context_.workspace.frame()->running;
    for (const auto& [id, pose] : poses_) {
        PartialMotion held = PartialMotion::pose(pose.position, pose.angle);
        if (running && before_.bodies.find(id)->type == BodyType::Dynamic)
            held.velocityX = held.velocityY = held.angularVelocity = 0;
        draft.setMotion(id, held);
    }
}

void HandleDrag::moveTo(const Pointer& pointer) {
    Document& document = context_.workspace.document();
    moved_ = moved_ || isDrag(pressed_.screen, pointer.screen);
    if (!moved_ || document.revision() != revision_)
        return;
    Pointer atHandle = pointer;
    atHandle.world += handle_.position - pressed_.world;
    const auto fill = [&](Draft& draft) {
        restore(draft);
        label_ = handle_.drag(draft, atHandle);
    };
    refusal_ = context_.workspace.tryEdit(handle_.title, fill, gesture_);
    revision_ = document.revision();
}

void HandleDrag::finish() const {
    if (refusal_)
        context_.refuse(toQt(refusal_->text()));
}

void HandleDrag::cancel() const {
    context_.workspace.document().cancel(gesture_);
}

} // namespace topple
