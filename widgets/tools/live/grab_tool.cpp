#include "widgets/tools/live/grab_tool.h"

#include "widgets/painting/readouts.h"

namespace topple {

void GrabTool::press(const Pointer& pointer) {
    const BodyId id = context().dynamicBodyAt(pointer.world, ToolContext::Among::SpawnedToo);
    if (id == kWorld)
        return;
    workspace().simulation().input(
        Grab{.body = id, .anchor = context().state().transformOf(id).toLocal(pointer.world)});
    // The grab has discarded the old future, so the run plays to show the new one.
    if (workspace().frame()->inPast())
        workspace().simulation().setRunning(true);
    target_ = pointer.world;
}

void GrabTool::drag(const Pointer& pointer) {
    if (target_ && std::exchange(*target_, pointer.world) != pointer.world)
        workspace().simulation().input(Drag{.target = pointer.world});
}

void GrabTool::cancel() {
    if (std::exchange(target_, std::nullopt))
        workspace().simulation().input(Release{});
}

void GrabTool::paint(Surface& surface, const std::optional<Pointer>& pointer) {
    if (target_ && pointer && !workspace().frame()->running)
        paintCursorReadout(surface, pointer->screen, tr("Paused: press Space to pull"));
}

} // namespace topple
