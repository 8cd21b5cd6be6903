#include "widgets/tools/stamp_tool.h"

#include "model/edit/arrange/copying.h"

#include "model/edit/arrange/prefabs.h"

namespace topple {

const ToolInfo& StampTool::info() {
    static const ToolInfo tool{
        "stamp", tr("Place Prefab"), {}, tr("Click to place a linked copy. Escape ends"), [](Stage& stage) {
            return std::make_unique<StampTool>(stage);
        }};
    return tool;
}

void StampTool::release(const Pointer& pointer) {
    auto& [name, part] = stage().stamp;
    if (prefabsOf(workspace().design()).contains(name)) // It may have been edited meanwhile.
        part = prefabOf(workspace().design(), name);
    const std::array pivot{stage().snap(pointer)};
    workspace().editAndSelect(tr("Place Prefab"),
                              [&](Draft& draft) { return paste(draft, stage().stamp.part, pivot); });
}

void StampTool::paint(Surface& surface, const std::optional<Pointer>& pointer) {
    if (!pointer)
        return;
    const Vec2 pivot = stage().snap(*pointer);
    for (Body body : stage().stamp.part.bodies) {
        body.start.position += pivot;
        paintPreview(surface, body);
    }
    paintSnapMark(surface, pointer);
}

} // namespace topple
