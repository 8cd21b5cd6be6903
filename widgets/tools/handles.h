#pragma once

#include "widgets/tools/stage.h"

namespace topple {

/// A point on the canvas whose dragging is an edit.
struct Handle {
    enum class Look : std::uint8_t { Square, Round, Faint };

    Vec2 position;
    Look look = Look::Square;
    QString title; ///< Of the undo step.
    /// Applies the whole drag so far to the design as it was at the press. The pointer is where the handle should be.
    /// Returns what to show at the cursor.
    std::function<QString(Draft&, const Pointer&)> drag;
    /// Whether the selected bodies are held where they were at the press, in place of running on.
    bool holdsBodies = true;
    /// What a double click does, if anything.
    std::function<void(Draft&)> remove;
};

/// Handles, and the lines and shaded areas that explain them.
struct Handles {
    std::vector<Handle> points;
    std::vector<Points> guides;
    std::vector<Points> sectors;
};

/// The aim of the selected thrust or emitter.
void addAimHandles(Handles& handles, Stage& stage);
/// To turn and scale what is selected, unless that is joints alone.
void addTransformHandles(Handles& handles, Stage& stage);
/// The anchors, axes and limits of the selected joints.
void addJointHandles(Handles& handles, Stage& stage);
/// The centres and radii of the selected body's circles and capsules.
void addRoundHandles(Handles& handles, Stage& stage);

/// Null unless it is all that is selected.
template <class Item>
const Item* onlySelected(const Stage& stage) {
    const auto& ids = ofKind<Item>(stage.workspace.selected());
    return stage.workspace.selected().size() == 1 && !ids.empty() ? stage.workspace.design().find<Item>(*ids.begin())
                                                                  : nullptr;
}

/// Moves the selection, taken at that point.
Handle moveHandle(Stage& stage, Vec2 taken);

} // namespace topple
