#include "model/edit/arrange/copying.h"
#include "model/edit/arrange/prefabs.h"
#include "model/workspace/qt_text.h"
#include "widgets/tools/base/tool.h"
#include "widgets/tools/registry.h"

namespace topple {
namespace {

/// Places the chosen prefab with its pivot at each click.
class StampTool : public Tool {
public:
    using Tool::Tool;

    void release(const Pointer& pointer) override {
        auto& [name, part] = context().stamp;
        if (prefabsOf(workspace().design()).contains(toStd(name))) // The prefab may have been edited meanwhile.
            part = prefabOf(workspace().design(), toStd(name));
        const std::array pivot{context().snap(pointer)};
        workspace().editAndSelect(tr("Place Prefab"),
                                  [&](Draft& draft) { return paste(draft, context().stamp.part, pivot); });
    }

    void paint(Surface& surface, const std::optional<Pointer>& pointer) override {
        if (!pointer)
            return;
        const Vec2 pivot = context().snap(*pointer);
        for (Body body : context().stamp.part.bodies) {
            body.start.position += pivot;
            paintPreview(surface, body);
        }
        paintSnapMark(surface, pointer);
    }
};

} // namespace

const ToolInfo& stampTool() {
    static const ToolInfo tool{
        "stamp", tr("Place Prefab"), {}, tr("Click to place a linked copy. Escape ends"), makeTool<StampTool>};
    return tool;
}

} // namespace topple
