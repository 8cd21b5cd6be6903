#pragma once

#include "model/workspace/qt_text.h"
#include "widgets/tools/handles/handles.h"

namespace topple {

/// The dragging of a handle, as one undo step. It stops if the document is changed by anything else meanwhile.
class HandleDrag {
public:
    HandleDrag(ToolContext& context, Handle handle, const Pointer& pressed);

    /// Does nothing until the pointer has gone too far for a click.
    void moveTo(const Pointer& pointer);
    /// Reports the reason if the last position was refused.
    void finish() const;
    void cancel() const;

    bool hasMoved() const { return moved_; }
    bool holdsBodies() const { return handle_.holdsBodies; }
    QString label() const { return refusal_ ? toQt(refusal_->cause) : label_; }

private:
    void restore(Draft& draft) const;

    ToolContext& context_;
    Handle handle_;
    Pointer pressed_;
    Scene before_;
    std::vector<BodyMotion> poses_;
    Gesture gesture_ = newGesture();
    std::uint64_t revision_;
    bool moved_ = false;
    QString label_;
    std::optional<Problem> refusal_;
};

} // namespace topple
