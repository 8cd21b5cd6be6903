#pragma once

#include "widgets/canvas/run_keys.h"
#include "widgets/painting/follower.h"
#include "widgets/tools/live/control_drag.h"
#include "widgets/tools/live/grab_tool.h"

#include <QWidget>

namespace topple {

/// Shows the scene alone, for an audience. The mouse moves controls and grabs bodies, or else points or draws. It edits
/// nothing.
class PresentView : public QWidget {
    Q_OBJECT

public:
    enum class Mode : std::uint8_t { Grab, Pointer, Pen };

    /// The view shows that area until another scene is opened.
    PresentView(Workspace& workspace, const Bounds& area);
    ~PresentView() override;

    QPointF toScreen(Vec2 point) const { return camera().toScreen(point) * magnification(); }
    void setMode(Mode mode);
    void erase();
    /// Ends whatever the mouse is doing.
    void letGo();
    const Bounds& area() const { return area_; }
    /// Emits the area and the scribbles, so that remote viewers see the same.
    void announce();

Q_SIGNALS:
    void areaChanged(const topple::Bounds& area);
    void scribbled(const std::vector<topple::Trail>& scribbles);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    /// Lines, glyphs and tags grow with the screen, to be seen from the back of a room.
    double magnification() const;
    Camera camera() const;
    Pointer pointerOf(const QSinglePointEvent& event);
    void takeFrame();

    ToolContext context_;
    Bounds area_;
    std::uint64_t sceneNumber_;
    Follower follower_;
    RunKeys runKeys_;
    ControlDrag controls_;
    GrabTool grab_{context_};
    Mode mode_ = Mode::Grab;
    std::vector<Trail> scribbles_; ///< These are the pen's strokes and the pointer.
    std::optional<QPointF> panFrom_;
    QImage buffer_;
};

} // namespace topple
