#include "widgets/tools/vertex_tool.h"

#include "widgets/painting/readouts.h"

namespace topple {

Handles VertexTool::handles() const {
    Handles all;
    addVertexHandles(all, stage());
    addJointHandles(all, stage());
    addActorHandles(all, stage());
    addFluidHandles(all, stage());
    return all;
}

BodyId VertexTool::editedBody() const {
    const std::set<BodyId>& bodies = workspace().selected().bodies;
    return bodies.size() == 1 ? *bodies.begin() : kWorld;
}

const Handle* VertexTool::vertexAt(const Handles& all, QPointF position) const {
    const Handle* handle = handleAt(all, position);
    return handle && handle->remove ? handle : nullptr;
}

const Handle* VertexTool::chosenVertex(const Handles& all) const {
    if (!chosen_ || chosen_->body != editedBody())
        return nullptr;
    const Vec2 place = stage().present().motionOf(chosen_->body).transform().toWorld(chosen_->place);
    const Handle* vertex = vertexAt(all, camera().toScreen(place));
    return vertex && distance(vertex->position, place) < camera().metres(0.5) ? vertex : nullptr;
}

void VertexTool::release(const Pointer& pointer) {
    SelectTool::release(pointer);
    chosen_.reset();
    const Handles all = handles();
    if (const Handle* vertex = vertexAt(all, pointer.screen)) {
        const BodyId body = editedBody();
        chosen_ = {body, stage().present().motionOf(body).transform().toLocal(vertex->position)};
    }
}

bool VertexTool::deletesVertex(int key) const {
    return (key == Qt::Key_Delete || key == Qt::Key_Backspace) &&
           (editedBody() != kWorld ||
            std::ranges::any_of(handles().points, [](const Handle& handle) { return bool(handle.remove); }));
}

bool VertexTool::key(int key) {
    if (!deletesVertex(key))
        return false;
    const Handles all = handles();
    const Handle* vertex = chosenVertex(all);
    if (!vertex && hovered_)
        vertex = vertexAt(all, *hovered_);
    if (isBusy())
        return true;
    if (vertex)
        workspace().edit(tr("Remove Vertex"), vertex->remove);
    else
        stage().refuse(tr("Click a vertex to delete it. To delete the whole body, choose Select (V) first"));
    return true;
}

void VertexTool::paint(Surface& surface, const std::optional<Pointer>& pointer) {
    hovered_ = pointer ? std::optional(pointer->screen) : std::nullopt;
    SelectTool::paint(surface, pointer);
    if (!chosen_ || isBusy())
        return;
    const Handles all = handles();
    if (const Handle* vertex = chosenVertex(all))
        surface.box({camera().toScreen(vertex->position), {1, 0}, 5, 5}, {accentInk().edge, accentInk().edge});
}

} // namespace topple
