#pragma once

#include "widgets/tools/base/tool_context.h"

namespace topple {

/// A point on the canvas whose dragging is an edit.
struct Handle {
    enum class Look : std::uint8_t { Square, Round, Faint };

    Vec2 position;
    Look look = Look::Square;
    QString title; ///< The title of the undo step.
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

/// Adds the handle that aims the selected thrust or emitter.
void addAimHandles(Handles& handles, ToolContext& context);
/// Adds the handles that turn and scale the selection, unless it holds only joints.
void addTransformHandles(Handles& handles, ToolContext& context);
/// Adds handles for the anchors, axes and limits of the selected joints.
void addJointHandles(Handles& handles, ToolContext& context);
/// Adds handles for the centres and radii of the selected body's circles and capsules.
void addRoundHandles(Handles& handles, ToolContext& context);

/// Returns the selected item of this kind, or null unless it is all that is selected.
template <class Item>
const Item* onlySelected(const ToolContext& context) {
    const auto& ids = ofKind<Item>(context.workspace.selected());
    return context.workspace.selected().size() == 1 && !ids.empty()
               ? context.workspace.design().find<Item>(*ids.begin())
               : nullptr;
}

/// Returns a handle that moves the selection, which was picked up at that point.
Handle moveHandle(ToolContext& context, Vec2 taken);

} // namespace topple
