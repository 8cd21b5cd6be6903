#include "widgets/tools/drawing/stamp_tool.h"

#include "model/edit/arrange/copying.h"

#include "model/edit/arrange/prefabs.h"
#include "model/workspace/qt_text.h"

namespace topple {

const ToolInfo& StampTool::info() {
    static const ToolInfo tool{
        "stamp", tr("Place Prefab"), {}, tr("Click to place a linked copy. Escape ends"), [](ToolContext& context) {
            return std::make_unique<StampTool>(context);
        }};
    return tool;
}

void StampTool::release(const Pointer& pointer) {
    auto& [name, part] = context().stamp;
    if (prefabsOf(workspace().design()).contains(toStd(name))) // The prefab may have been edited meanwhile.
        part = prefabOf(workspace().design(), toStd(name));
    const std::array pivot{context().snap(pointer)};
    workspace().editAndSelect(tr("Place Prefab"),
                              [&](Draft& draft) { return paste(draft, context().stamp.part, pivot); });
}

void StampTool::paint(Surface& surface, const std::optional<Pointer>& pointer) {
    if (!pointer)
        return;
    const Vec2 pivot = context().snap(*pointer);
    for (Body body : context().stamp.part.bodies) {
        body.start.position += pivot;
        paintPreview(surface, body);
    }
    paintSnapMark(surface, pointer);
}

} // namespace topple
