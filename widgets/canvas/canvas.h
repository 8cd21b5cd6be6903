#pragma once

#include "widgets/canvas/canvas_input.h"
#include "widgets/canvas/overlays.h"
#include "widgets/canvas/viewport.h"

#include <QWidget>

namespace topple {

/// The widget that paints a workspace's frames. Its Viewport chooses what is in view, and its CanvasInput takes the
/// mouse and the keyboard.
class Canvas : public QWidget {
    Q_OBJECT

public:
    explicit Canvas(Workspace& workspace, QWidget* parent = nullptr);

    ToolContext& context() { return context_; }
    Viewport& viewport() { return viewport_; }
    CanvasInput& input() { return input_; }

    QPointF toScreen(Vec2 point) const { return viewport_.camera().toScreen(point); }
    Vec2 toWorld(QPointF point) const { return viewport_.camera().toWorld(point); }
    Bounds visibleArea() const { return viewport_.camera().visibleArea(); }

    /// Draws the view with its overlays, but without selection and handles. The size defaults to the widget's. The
    /// result is empty if there is no memory for the picture.
    QByteArray asPng(QSize pixels = {});
    QByteArray asSvg();

    void setShown(Overlay overlay, bool shown);
    bool shows(Overlay overlay) const { return overlays_.shows(overlay); }

    QSize sizeHint() const override { return {800, 500}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { viewport_.refresh(); }
    void mousePressEvent(QMouseEvent* event) override { input_.mousePress(event); }
    void mouseDoubleClickEvent(QMouseEvent* event) override { input_.mouseDoubleClick(event); }
    void mouseMoveEvent(QMouseEvent* event) override { input_.mouseMove(event); }
    void mouseReleaseEvent(QMouseEvent* event) override { input_.mouseRelease(event); }
    void wheelEvent(QWheelEvent* event) override { input_.wheel(event); }
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    void takeFrame();

    ToolContext context_;
    Viewport viewport_{context_};
    CanvasInput input_{context_, viewport_};
    Overlays overlays_;
    FramePtr shown_;
    QImage buffer_;
    double paintMilliseconds_ = 0;
};

} // namespace topple
