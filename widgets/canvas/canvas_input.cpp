#include "widgets/canvas/canvas_input.h"

#include "model/edit/arrange/transforming.h"
#include "widgets/common/key_names.h"
#include "widgets/tools/registry.h"

#include <QMouseEvent>
#include <QWidget>

namespace topple {
namespace {

constexpr double kZoomPerWheelNotch = 1.2;

Vec2 arrowKeyDirection(int key) {
    return {float(int(key == Qt::Key_Right) - int(key == Qt::Key_Left)),
            float(int(key == Qt::Key_Up) - int(key == Qt::Key_Down))};
}

} // namespace

CanvasInput::CanvasInput(ToolContext& context, Viewport& viewport)
    : context_(context), canvas_(context.canvas), viewport_(viewport), runKeys_(context.workspace),
      controls_(context.workspace, false) {
    setTool(allTools().front());
    canvas_.installEventFilter(this);
    connect(&viewport, &Viewport::changed, this, [this] {
        if (!pointer_)
            return;
        pointer_ = pointerAt(pointer_->screen, pointer_->modifiers);
        Q_EMIT cursorMoved(pointer_->world);
    });
    connect(&context.workspace.document(), &Document::opened, this, [this] {
        cancelGesture();
        context_.textBox.discard();
        runKeys_.releaseAll();
    });
}

void CanvasInput::setTool(const ToolInfo& tool) {
    if (tool_)
        cancelGesture();
    toolInfo_ = &tool;
    tool_ = tool.make(context_);
    canvas_.setCursor(tool_->cursor());
    canvas_.update();
    Q_EMIT toolChanged(tool.hint);
}

void CanvasInput::holdTool() {
    if (toolIsPressed_ && pointer_)
        tool_->hold(*pointer_);
}

std::optional<Vec2> CanvasInput::cursorPosition() const {
    return pointer_ ? std::optional(pointer_->world) : std::nullopt;
}

Pointer CanvasInput::pointerAt(QPointF position, Qt::KeyboardModifiers modifiers) const {
    return {position, viewport_.camera().toWorld(position), modifiers};
}

bool CanvasInput::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (claimsKey(event, [this](const QKeyEvent& key) { return runKeys_.wants(key) || tool_->wantsKey(key.key()); }))
        return true;
    switch (event->type()) {
    case QEvent::ContextMenu:
        // The mouse sends this event at the press, before it is known whether the press begins a pan.
        if (static_cast<QContextMenuEvent*>(event)->reason() != QContextMenuEvent::Mouse)
            Q_EMIT menuRequested(canvas_.rect().center());
        event->accept();
        return true;
    case QEvent::NativeGesture:
        if (const auto* pinch = static_cast<QNativeGestureEvent*>(event);
            pinch->gestureType() == Qt::ZoomNativeGesture) {
            viewport_.zoom(1 + pinch->value(), pinch->position());
            return true;
        }
        break;
    case QEvent::FocusOut:
        runKeys_.releaseAll();
        controls_.release();
        nudging_ = Gesture::None;
        if (toolIsPressed_ && pointer_) {
            toolIsPressed_ = false;
            tool_->release(*pointer_);
        }
        break;
    case QEvent::Leave:
        if (!toolIsPressed_)
            pointer_.reset();
        canvas_.update();
        break;
    default: break;
    }
    return false;
}

void CanvasInput::cancelGesture() {
    toolIsPressed_ = false;
    controls_.release();
    tool_->cancel();
    canvas_.update();
}

void CanvasInput::mousePress(const QMouseEvent* event) {
    pointer_ = pointerAt(event->position(), event->modifiers());
    viewport_.keepInView(pointer_->world);
    if (context_.textBox.takeClosingClick())
        return;
    if (event->button() == Qt::LeftButton && (tool_->isBusy() || !controls_.press(pointer_->world))) {
        toolIsPressed_ = true;
        tool_->press(*pointer_);
    } else if (event->button() == Qt::RightButton || event->button() == Qt::MiddleButton) {
        pan_ = {event->position(), event->position()};
    }
    canvas_.update();
}

void CanvasInput::mouseDoubleClick(const QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && !controls_.controlAt(viewport_.camera().toWorld(event->position())) &&
        tool_->doubleClick(pointerAt(event->position(), event->modifiers())))
        canvas_.update();
    else
        mousePress(event);
}

void CanvasInput::mouseMove(const QMouseEvent* event) {
    if (pan_ && (pan_->moved || isDrag(pan_->start, event->position()))) {
        pan_->moved = true;
        viewport_.pan(event->position() - std::exchange(pan_->last, event->position()));
        canvas_.setCursor(Qt::ClosedHandCursor);
    }
    pointer_ = pointerAt(event->position(), event->modifiers());
    controls_.drag(pointer_->world);
    if (!pan_)
        canvas_.setCursor(!tool_->isBusy() && controls_.controlAt(pointer_->world) ? Qt::PointingHandCursor
                                                                                   : tool_->cursor());
    if (toolIsPressed_)
        tool_->drag(*pointer_);
    if (toolIsPressed_ || tool_->followsPointer())
        canvas_.update();
    Q_EMIT cursorMoved(pointer_->world);
}

void CanvasInput::mouseRelease(const QMouseEvent* event) {
    pointer_ = pointerAt(event->position(), event->modifiers());
    viewport_.keepInView(pointer_->world);
    canvas_.update();
    if (event->button() == Qt::LeftButton) {
        controls_.release();
        if (std::exchange(toolIsPressed_, false)) {
            tool_->drag(*pointer_);
            tool_->release(*pointer_);
        }
    } else if (const auto pan = std::exchange(pan_, std::nullopt)) {
        canvas_.setCursor(tool_->cursor());
        if (!pan->moved && event->button() == Qt::RightButton)
            requestMenu(event->position());
    }
}

void CanvasInput::requestMenu(QPointF position) {
    cancelGesture();
    const std::vector<Selected> items = context_.itemsAt(viewport_.camera().toWorld(position));
    Workspace& workspace = context_.workspace;
    if (std::ranges::none_of(items, [&](const Selected& item) { return workspace.selected().includes(item); }))
        workspace.selection().set(items.empty() ? Selected() : items.front());
    Q_EMIT menuRequested(position.toPoint());
}

void CanvasInput::wheel(const QWheelEvent* event) {
    viewport_.zoom(std::pow(kZoomPerWheelNotch, event->angleDelta().y() / 120.0), event->position());
}

bool CanvasInput::keyPress(QKeyEvent* event) {
    if (!runKeys_.wants(*event) && triggerShortcutByPlace(*event, canvas_))
        return true;
    if (event->key() == Qt::Key_Escape) {
        if (tool_->isBusy())
            cancelGesture();
        else if (toolInfo_ != &allTools().front())
            setTool(allTools().front());
        else
            context_.workspace.selection().clear();
    } else if (tool_->key(event->key())) {
        canvas_.update();
    } else {
        return runKeys_.press(*event) || nudge(*event);
    }
    return true;
}

void CanvasInput::keyRelease(const QKeyEvent* event) {
    runKeys_.release(*event);
    if (!event->isAutoRepeat())
        nudging_ = Gesture::None;
}

/// Moves the selection by a tenth of a grid cell or by whole pixels of the game, or by a whole cell with Shift. With
/// nothing selected, the view moves.
bool CanvasInput::nudge(const QKeyEvent& event) {
    const Vec2 direction = arrowKeyDirection(event.key());
    if (direction == Vec2{} || tool_->isBusy())
        return false;
    Workspace& workspace = context_.workspace;
    if (workspace.selected().empty() || context_.selectionHasLocked()) {
        viewport_.pan(onScreen(direction) * -60);
        return true;
    }
    if (nudging_ == Gesture::None)
        nudging_ = newGesture();
    const double fine =
        workspace.design().view.pixelsPerMetre ? context_.fineStep() : viewport_.camera().lineSpacing() / 10;
    const double step = event.modifiers().testFlag(Qt::ShiftModifier) ? viewport_.camera().lineSpacing() : fine;
    const Mapping mapping{.shift = direction * float(step)};
    workspace.edit(tr("Nudge"), [&](Draft& draft) { applyMapping(draft, workspace.selected(), mapping); }, nudging_);
    return true;
}

} // namespace topple
