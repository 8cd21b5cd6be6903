#include "widgets/canvas/canvas.h"

#include "model/edit/arrange/transforming.h"
#include "widgets/common/key_names.h"

#include <QMouseEvent>

// The half of Canvas that takes the mouse and the keyboard.

namespace topple {
namespace {

constexpr double kZoomPerWheelNotch = 1.2;

Vec2 arrowKeyDirection(int key) {
    return {float(int(key == Qt::Key_Right) - int(key == Qt::Key_Left)),
            float(int(key == Qt::Key_Up) - int(key == Qt::Key_Down))};
}

} // namespace

Pointer Canvas::pointerAt(QPointF position, Qt::KeyboardModifiers modifiers) const {
    return {position, toWorld(position), modifiers};
}

bool Canvas::event(QEvent* event) {
    if (claimsKey(event, [this](const QKeyEvent& key) { return runKeys_.wants(key) || tool_->wantsKey(key.key()); }))
        return true;
    switch (event->type()) {
    case QEvent::ContextMenu:
        // The mouse's comes at the press, before it is known whether it pans.
        if (static_cast<QContextMenuEvent*>(event)->reason() != QContextMenuEvent::Mouse)
            Q_EMIT customContextMenuRequested(rect().center());
        event->accept();
        return true;
    case QEvent::NativeGesture:
        if (const auto* pinch = static_cast<QNativeGestureEvent*>(event);
            pinch->gestureType() == Qt::ZoomNativeGesture) {
            leaveFraming();
            stage_.camera.zoom(1 + pinch->value(), pinch->position());
            announceMove();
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
        update();
        break;
    case QEvent::Show: Q_EMIT hintChanged(toolInfo_->hint); break;
    case QEvent::PaletteChange: update(); break;
    default: break;
    }
    return QWidget::event(event);
}

void Canvas::cancelGesture() {
    toolIsPressed_ = false;
    controls_.release();
    tool_->cancel();
    update();
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    leaveFraming();
    pointer_ = pointerAt(event->position(), event->modifiers());
    if (stage_.textBox.takeClosingClick())
        return;
    if (event->button() == Qt::LeftButton && (tool_->isBusy() || !controls_.press(pointer_->world))) {
        toolIsPressed_ = true;
        tool_->press(*pointer_);
    } else if (event->button() == Qt::RightButton || event->button() == Qt::MiddleButton) {
        pan_ = {event->position(), event->position()};
    }
    update();
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && !controls_.controlAt(toWorld(event->position())) &&
        tool_->doubleClick(pointerAt(event->position(), event->modifiers())))
        update();
    else
        mousePressEvent(event);
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    if (pan_ && (pan_->moved || isDrag(pan_->start, event->position()))) {
        pan_->moved = true;
        leaveFraming();
        stage_.camera.pan(event->position() - std::exchange(pan_->last, event->position()));
        setCursor(Qt::ClosedHandCursor);
        announceMove();
    }
    pointer_ = pointerAt(event->position(), event->modifiers());
    controls_.drag(pointer_->world);
    if (!pan_)
        setCursor(!tool_->isBusy() && controls_.controlAt(pointer_->world) ? Qt::PointingHandCursor : tool_->cursor());
    if (toolIsPressed_)
        tool_->drag(*pointer_);
    if (toolIsPressed_ || tool_->followsPointer())
        update();
    Q_EMIT cursorMoved(pointer_->world);
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    pointer_ = pointerAt(event->position(), event->modifiers());
    update();
    if (event->button() == Qt::LeftButton) {
        controls_.release();
        if (std::exchange(toolIsPressed_, false)) {
            tool_->drag(*pointer_);
            tool_->release(*pointer_);
        }
    } else if (const auto pan = std::exchange(pan_, std::nullopt)) {
        setCursor(tool_->cursor());
        if (!pan->moved && event->button() == Qt::RightButton)
            requestMenu(event->position());
    }
}

void Canvas::requestMenu(QPointF position) {
    cancelGesture();
    const std::vector<Selected> items = stage_.itemsAt(toWorld(position));
    Workspace& workspace = stage_.workspace;
    if (std::ranges::none_of(items, [&](const Selected& item) { return workspace.selected().includes(item); }))
        workspace.selection().set(items.empty() ? Selected() : items.front());
    Q_EMIT customContextMenuRequested(position.toPoint());
}

void Canvas::wheelEvent(QWheelEvent* event) {
    leaveFraming();
    stage_.camera.zoom(std::pow(kZoomPerWheelNotch, event->angleDelta().y() / 120.0), event->position());
    announceMove();
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    if (!runKeys_.wants(*event) && triggerShortcutByPlace(*event, *this))
        return;
    if (event->key() == Qt::Key_Escape) {
        if (tool_->isBusy())
            cancelGesture();
        else if (toolInfo_ != &allTools().front())
            setTool(allTools().front());
        else
            stage_.workspace.selection().clear();
    } else if (tool_->key(event->key())) {
        update();
    } else if (!runKeys_.press(*event) && !nudge(*event)) {
        QWidget::keyPressEvent(event);
    }
}

void Canvas::keyReleaseEvent(QKeyEvent* event) {
    runKeys_.release(*event);
    if (!event->isAutoRepeat())
        nudging_ = Gesture::None;
    QWidget::keyReleaseEvent(event);
}

/// By a tenth of the grid or by whole pixels of the game, or a whole cell with Shift. With nothing selected the view
/// moves.
bool Canvas::nudge(const QKeyEvent& event) {
    const Vec2 direction = arrowKeyDirection(event.key());
    if (direction == Vec2{} || tool_->isBusy())
        return false;
    Workspace& workspace = stage_.workspace;
    if (workspace.selected().empty() || stage_.holdsLocked()) {
        leaveFraming();
        stage_.camera.pan(onScreen(direction) * -60);
        announceMove();
        return true;
    }
    if (nudging_ == Gesture::None)
        nudging_ = newGesture();
    const double fine = workspace.design().view.pixelsPerMetre ? stage_.fineStep() : camera().lineSpacing() / 10;
    const double step = event.modifiers().testFlag(Qt::ShiftModifier) ? camera().lineSpacing() : fine;
    const Mapping mapping{.shift = direction * float(step)};
    workspace.edit(tr("Nudge"), [&](Draft& draft) { applyMapping(draft, workspace.selected(), mapping); }, nudging_);
    return true;
}

} // namespace topple
