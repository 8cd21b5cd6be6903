#pragma once

#include "model/workspace/workspace.h"

namespace topple {

/// Works the scene's controls with the mouse, whatever the tool.
class ControlHand {
public:
    /// See Workspace::moveControl().
    ControlHand(Workspace& workspace, bool isForShow) : workspace_(workspace), isForShow_(isForShow) {}

    /// Null if no control's grip is there.
    const Control* controlAt(Vec2 point) const;
    /// False if there is none.
    bool press(Vec2 point);
    void drag(Vec2 point);
    void release();

private:
    /// Does nothing once another scene is open, whose controls have the same ids.
    void move(ControlId id, float value);

    Workspace& workspace_;
    bool isForShow_;
    std::optional<Control> held_;
    std::uint64_t sceneNumber_ = 0;
    Gesture gesture_ = Gesture::None;
};

} // namespace topple
