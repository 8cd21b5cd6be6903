#include "widgets/tools/live/grab_tool.h"

#include "model/display/player_view.h"
#include "widgets/painting/readouts.h"
#include "widgets/tools/registry.h"

namespace topple {

void GrabTool::press(const Pointer& pointer) {
    const WorldState& state = context().state();
    const auto suits = [&state](const Body& body) { return isDraggable(body, state.scene); };
    const BodyId id = context().bodyAt(pointer.world, 4, suits, ToolContext::Among::SpawnedToo);
    target_ = pointer.world;
    send(gesture_.press(state, target_, id, state.transformOf(id).toLocal(target_)));
    if (!gesture_.isActive() && context().dynamicBodyAt(target_, ToolContext::Among::SpawnedToo) != kWorld)
        context().refuse(tr("Players cannot drag this body. With nothing selected, the inspector has “For players”"));
    // A grab has discarded the old future, so the run plays to show the new one. A game begins with its first press.
    if (gesture_.isActive() && (workspace().frame()->inPast() || !gesture_.isGrab()))
        workspace().simulation().setRunning(true);
}

void GrabTool::drag(const Pointer& pointer) {
    if (std::exchange(target_, pointer.world) != pointer.world)
        send(gesture_.move(target_));
}

void GrabTool::release(const Pointer& /*pointer*/) {
    send(gesture_.release(context().state()));
}

void GrabTool::cancel() {
    send(gesture_.cancel());
}

void GrabTool::send(const DragGesture::Inputs& inputs) {
    for (const Input& input : inputs)
        workspace().simulation().input(input);
}

void GrabTool::paint(Surface& surface, const std::optional<Pointer>& pointer) {
    if (gesture_.isGrab() && pointer && !workspace().frame()->running)
        paintCursorReadout(surface, pointer->screen, tr("Paused: press Space to pull"));
}

ToolList grabTools() {
    return {{"grab", tr("Grab"), Qt::Key_G,
             tr("Drag a body while the scene runs, and let go to throw it. In a game, play as its players do"),
             makeTool<GrabTool>}};
}

} // namespace topple
