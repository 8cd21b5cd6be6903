#pragma once

#include "widgets/canvas/overlays.h"
#include "widgets/canvas/run_keys.h"
#include "widgets/painting/follower.h"
#include "widgets/tools/control_hand.h"
#include "widgets/tools/registry.h"

#include <QWidget>

namespace topple {

/// Shows a workspace's frames and hands the mouse to the current tool. A right click that does not pan selects what is
/// under it and sends customContextMenuRequested().
class Canvas : public QWidget {
    Q_OBJECT

public:
    explicit Canvas(Workspace& workspace, QWidget* parent = nullptr);

    QPointF toScreen(Vec2 point) const { return camera().toScreen(point); }
    Vec2 toWorld(QPointF point) const { return camera().toWorld(point); }
    Bounds visibleArea() const { return camera().visibleArea(); }
    /// The view keeps to this area as the widget is resized, until the user pans, zooms or clicks.
    void showArea(const Bounds& area);
    void fit();
    /// What to save as the scene's area, if the view has moved since the scene was opened.
    std::optional<Bounds> chosenArea() const;
    /// About the middle.
    void zoom(double factor);

    /// The view with its overlays, without selection and handles.
    QByteArray asPng(QSize pixels = {}); ///< Without a size, that of the widget. Empty if there is no memory for it.
    QByteArray asSvg();

    void setTool(const ToolInfo& tool);
    const ToolInfo& tool() const { return *toolInfo_; }
    void setShown(Overlay overlay, bool shown);
    bool shows(Overlay overlay) const { return overlays_.shows(overlay); }
    Stage& stage() { return stage_; }
    /// In the world, while the mouse is over the canvas.
    std::optional<Vec2> cursorPosition() const;

    QSize sizeHint() const override { return {800, 500}; }

Q_SIGNALS:
    void hintChanged(const QString& hint);
    void cursorMoved(topple::Vec2 position);
    void viewChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    struct Pan {
        QPointF start;
        QPointF last;
        bool moved = false;
    };
    /// Right also for a hidden widget, which gets no resize events.
    Camera camera() const;
    Pointer pointerAt(QPointF position, Qt::KeyboardModifiers modifiers) const;
    void takeFrame();
    void showOpenedScene();
    void followBody();
    void leaveFraming();
    void announceView();
    void announceMove();
    void cancelGesture();
    void requestMenu(QPointF position);
    bool nudge(const QKeyEvent& event);

    Stage stage_;
    Overlays overlays_;
    RunKeys runKeys_;
    ControlHand controls_{stage_.workspace, false};
    const ToolInfo* toolInfo_ = nullptr;
    std::unique_ptr<Tool> tool_;

    FramePtr shown_;
    QImage buffer_;
    double paintMilliseconds_ = 0;

    std::optional<Bounds> framing_;
    bool awaitsOpenedScene_ = true;
    bool viewMoved_ = false;
    Follower follower_;
    std::optional<Pan> pan_;
    std::optional<Pointer> pointer_;
    bool toolIsPressed_ = false;
    Gesture nudging_ = Gesture::None;
};

} // namespace topple
