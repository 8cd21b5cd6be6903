#pragma once

#include "widgets/canvas/run_keys.h"
#include "widgets/canvas/viewport.h"
#include "widgets/tools/base/tool.h"
#include "widgets/tools/live/control_drag.h"

namespace topple {

/// Routes a canvas's mouse and keyboard to the scene's controls, the current tool, the run and the viewport. A right
/// click that does not pan selects what is under it and emits menuRequested().
class CanvasInput : public QObject {
    Q_OBJECT

public:
    CanvasInput(ToolContext& context, Viewport& viewport);

    void setTool(const ToolInfo& tool);
    const ToolInfo& tool() const { return *toolInfo_; }
    void paintTool(Surface& surface) { tool_->paint(surface, pointer_); }
    bool holdsCamera() const { return toolIsPressed_ && !tool_->letsCameraMove(); }
    /// Tells a tool whose button is down that the run has moved on.
    void holdTool();
    /// Returns the mouse's place in the world, or nothing while the mouse is not over the canvas.
    std::optional<Vec2> cursorPosition() const;

    /// Takes the canvas's events that have no function below.
    bool eventFilter(QObject* watched, QEvent* event) override;
    void mousePress(const QMouseEvent* event);
    void mouseDoubleClick(const QMouseEvent* event);
    void mouseMove(const QMouseEvent* event);
    void mouseRelease(const QMouseEvent* event);
    void wheel(const QWheelEvent* event);
    /// Returns false if the key has no use here.
    bool keyPress(QKeyEvent* event);
    void keyRelease(const QKeyEvent* event);

Q_SIGNALS:
    void toolChanged(const QString& hint);
    void cursorMoved(topple::Vec2 position);
    void menuRequested(QPoint position);

private:
    struct Pan {
        QPointF start;
        QPointF last;
        bool moved = false;
    };

    Pointer pointerAt(QPointF position, Qt::KeyboardModifiers modifiers) const;
    void cancelGesture();
    void requestMenu(QPointF position);
    bool nudge(const QKeyEvent& event);

    ToolContext& context_;
    QWidget& canvas_;
    Viewport& viewport_;
    RunKeys runKeys_;
    ControlDrag controls_;
    const ToolInfo* toolInfo_ = nullptr;
    std::unique_ptr<Tool> tool_;
    std::optional<Pan> pan_;
    std::optional<Pointer> pointer_;
    bool toolIsPressed_ = false;
    Gesture nudging_ = Gesture::None;
};

} // namespace topple
