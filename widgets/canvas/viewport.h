#pragma once

#include "widgets/painting/follower.h"
#include "widgets/tools/base/tool_context.h"

namespace topple {

/// Decides which part of the world a canvas shows, and keeps the context's camera on it.
class Viewport : public QObject {
    Q_OBJECT

public:
    explicit Viewport(ToolContext& context);

    /// Computes the camera from the widget's size, so it is also right for a hidden widget, which gets no resize
    /// events.
    Camera camera() const;
    /// Fits this area to the widget, also as that is resized, until the user pans or zooms. After that, a resize keeps
    /// in view all that was.
    void showArea(const Bounds& area);
    /// Makes sure that a resize keeps in view a point at which the user works.
    void keepInView(Vec2 point);
    void zoom(double factor, QPointF about);
    void pan(QPointF pixels);
    /// Returns the area to save with the scene, if the view has moved since the scene was opened.
    std::optional<Bounds> chosenArea() const;

    /// Shows the area of a newly opened scene. Call it when the first frame of that scene arrives.
    void showOpenedScene();
    /// Moves with the body that the scene follows. During a drag the camera stays, as it would move the pointer.
    void followBody(bool isDragging);
    /// Brings the context's camera up to date, and emits changed().
    void refresh();

Q_SIGNALS:
    void changed();

private:
    void releaseArea();
    void markMoved();

    ToolContext& context_;
    std::optional<Bounds> area_;
    Follower follower_;
    bool awaitsOpenedScene_ = true;
    bool hasMoved_ = false;
};

} // namespace topple
