#include "widgets/tools/editing/select_tool.h"

#include "widgets/painting/readouts.h"
#include "widgets/tools/handles/outlines.h"
#include "widgets/tools/registry.h"

namespace topple {
namespace {

constexpr double kHandleReachPixels = 7;

} // namespace

Handles SelectTool::handles() const {
    Handles all;
    addTransformHandles(all, context());
    addJointHandles(all, context());
    addAimHandles(all, context());
    addOutlineHandles(all, context(), pathsOfSelection(context()));
    return all;
}

const Handle* SelectTool::handleAt(const Handles& all, QPointF position) const {
    const Handle* nearest = nullptr;
    double gap = kHandleReachPixels;
    for (const Handle& handle : all.points) {
        if (const double own = lengthOf(camera().toScreen(handle.position) - position); own < gap) {
            gap = own;
            nearest = &handle;
        }
    }
    return nearest;
}

void SelectTool::press(const Pointer& pointer) {
    underPress_ = context().itemsAt(pointer.world);
    const Handles all = handles();
    const Handle* handle = handleAt(all, pointer.screen);
    if (!handle) {
        pressItems(pointer);
        return;
    }
    // The first half of a double click on a vertex must not select something else.
    if (handle->remove)
        underPress_.clear();
    drag_.emplace(context(), *handle, pointer);
}

void SelectTool::pressItems(const Pointer& pointer) {
    Selected selected = workspace().selected();
    const bool adds = pointer.modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    if (underPress_.empty()) {
        band_ = {pointer.world, {}, selected, adds};
        if (!adds)
            workspace().selection().clear();
        return;
    }
    if (adds) {
        const bool removes = selected.includes(underPress_.front());
        for (const ItemRef item : underPress_.front().refs())
            removes ? selected.erase(item) : selected.add(item);
        selected.shapes.clear();
        workspace().selection().set(selected);
        underPress_.clear();
        return;
    }
    if (std::ranges::none_of(underPress_, [&](const Selected& item) { return selected.includes(item); })) {
        workspace().selection().set(underPress_.front());
        underPress_.clear();
    }
    if (!context().selectionHasLocked())
        drag_.emplace(context(), moveHandle(context(), pointer.world), pointer);
}

void SelectTool::drag(const Pointer& pointer) {
    if (drag_)
        drag_->moveTo(pointer);
    if (!band_ || (band_->area.isEmpty() && !isDrag(camera().toScreen(band_->start), pointer.screen)))
        return;
    band_->area = Bounds::between(band_->start, pointer.world);
    Selected items = context().itemsWithin(band_->area);
    if (band_->adds) {
        for (const ItemRef item : band_->before.refs())
            items.add(item);
    }
    workspace().selection().set(std::move(items));
}

void SelectTool::hold(const Pointer& pointer) {
    if (drag_ && drag_->holdsBodies())
        drag_->moveTo(pointer);
}

void SelectTool::release(const Pointer& /*pointer*/) {
    if (drag_ && drag_->hasMoved())
        drag_->finish();
    else if (drag_ && !underPress_.empty())
        selectNextUnderPress();
    drag_.reset();
    band_.reset();
}

void SelectTool::selectNextUnderPress() {
    const std::size_t next = std::ranges::find(underPress_, workspace().selected()) - underPress_.begin() + 1;
    workspace().selection().set(underPress_[next < underPress_.size() ? next : 0]);
}

bool SelectTool::doubleClick(const Pointer& pointer) {
    const Handles all = handles();
    const Handle* handle = handleAt(all, pointer.screen);
    if (!handle || !handle->remove) {
        const std::vector<Selected> items = context().itemsAt(pointer.world);
        const auto single = std::ranges::find(items, 1U, &Selected::size);
        return single != items.end() && context().editText(single->refs().front());
    }
    workspace().edit(tr("Remove Vertex"), handle->remove);
    return true;
}

void SelectTool::cancel() {
    if (drag_)
        drag_->cancel();
    if (band_)
        workspace().selection().set(band_->before);
    drag_.reset();
    band_.reset();
}

void SelectTool::paintBand(Surface& surface, const Bounds& area) const {
    const QRgb accent = accentStyle().edge;
    if (!area.isEmpty())
        surface.box({camera().toScreen(area.center()),
                     {1, 0},
                     area.size().x / 2 * camera().scale,
                     area.size().y / 2 * camera().scale},
                    {withAlpha(accent, 28), accent});
}

void SelectTool::paint(Surface& surface, const std::optional<Pointer>& pointer) {
    const QRgb accent = accentStyle().edge;
    if (band_) {
        paintBand(surface, band_->area);
        return;
    }
    const Handles all = handles();
    for (const Points& sector : all.sectors)
        paintPreview(surface, {.shapes = {Shape::polygon(sector)}});
    for (const Points& guide : all.guides)
        paintPath(surface, guide, 1);
    const Handle* hovered = pointer && !drag_ ? handleAt(all, pointer->screen) : nullptr;
    for (const Handle& handle : all.points) {
        const QPointF at = camera().toScreen(handle.position);
        const ShapeStyle style{&handle == hovered ? accent : theme().canvas.rgb(), accent, 1.5F};
        switch (handle.look) {
        case Handle::Look::Square: surface.box({at, {1, 0}, 4, 4}, style); break;
        case Handle::Look::Round: surface.disc(at, 5.5, style); break;
        case Handle::Look::Faint: surface.disc(at, 4, {withAlpha(style.fill, 150), withAlpha(accent, 170)}); break;
        }
    }
    if (pointer && (drag_ || hovered))
        paintCursorReadout(surface, pointer->screen, drag_ ? drag_->label() : hovered->title);
}

ToolList selectTools() {
    return {{"select", tr("Select"), Qt::Key_V,
             tr("Click to select, again for what lies beneath; Shift adds. Drag to move. Right-drag pans"),
             makeTool<SelectTool>}};
}

} // namespace topple
