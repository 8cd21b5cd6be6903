#pragma once

#include "model/workspace/workspace.h"

namespace topple {

/// Moves the scene's controls with the mouse, whichever tool is chosen.
class ControlDrag {
public:
    /// See Workspace::moveControl() for what presenting changes.
    ControlDrag(Workspace& workspace, bool isPresenting) : workspace_(workspace), isPresenting_(isPresenting) {}

    /// Returns null if no control's grip is there.
    const Control* controlAt(Vec2 point) const;
    /// Returns false if no control is at the point.
    bool press(Vec2 point);
    void drag(Vec2 point);
    void release();

private:
    /// Does nothing once another scene is open, whose controls have the same ids.
    void move(ControlId id, float value);

    Workspace& workspace_;
    bool isPresenting_;
    std::optional<Control> held_;
    std::uint64_t sceneNumber_ = 0;
    Gesture gesture_ = Gesture::None;
};

} // namespace topple
