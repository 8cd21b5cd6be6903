#include "widgets/tools/live/grab_tool.h"

#include "widgets/painting/readouts.h"
#include "widgets/tools/registry.h"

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

ToolList grabTools() {
    return {{"grab", tr("Grab"), Qt::Key_G, tr("Drag a body while the scene runs, and let go to throw it"),
             makeTool<GrabTool>}};
}

} // namespace topple
