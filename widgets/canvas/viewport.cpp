#include "widgets/canvas/viewport.h"

#include "widgets/painting/render.h"

#include <QWidget>

namespace topple {

Viewport::Viewport(ToolContext& context) : context_(context) {
    connect(&context.workspace.document(), &Document::opened, this, [this] {
        awaitsOpenedScene_ = true;
        hasMoved_ = false;
    });
    showOpenedScene();
    awaitsOpenedScene_ = true;
}

Camera Viewport::camera() const {
    Camera camera = context_.camera;
    camera.size = context_.canvas.size();
    camera.grid = context_.workspace.design().view.grid;
    if (area_)
        camera.show(*area_);
    return camera;
}

void Viewport::showArea(const Bounds& area) {
    area_ = area;
    awaitsOpenedScene_ = false;
    markMoved();
}

void Viewport::keepInView(Vec2 point) {
    if (area_ && !area_->contains(point))
        releaseArea();
}

void Viewport::releaseArea() {
    context_.camera = camera();
    area_.reset();
}

void Viewport::zoom(double factor, QPointF about) {
    releaseArea();
    context_.camera.zoom(factor, about);
    markMoved();
}

void Viewport::pan(QPointF pixels) {
    releaseArea();
    context_.camera.pan(pixels);
    markMoved();
}

std::optional<Bounds> Viewport::chosenArea() const {
    if (!hasMoved_)
        return std::nullopt;
    // The corners are rounded to millimetres, and kept within what a file may hold.
    const auto tidy = [](float value) {
        return float(std::round(1000.0 * std::clamp(value, -kWorldLimit, kWorldLimit)) / 1000) + 0.0F;
    };
    const auto [low, high] = area_.value_or(camera().visibleArea());
    return Bounds{{tidy(low.x), tidy(low.y)}, {tidy(high.x), tidy(high.y)}};
}

void Viewport::showOpenedScene() {
    if (!awaitsOpenedScene_)
        return;
    const WorldState& state = context_.state();
    showArea(areaToShow(state));
    hasMoved_ = false;
    follower_.follow(state, camera().visibleArea());
}

void Viewport::followBody(bool isDragging) {
    const Bounds shown = camera().visibleArea();
    const bool wasAimed = follower_.isAimedByScript();
    const std::optional<Bounds> moved = follower_.follow(context_.state(), shown);
    if (!moved || isDragging)
        return;
    const Vec2 shift = moved->center() - shown.center();
    if (follower_.hasJumped())
        area_ = moved;
    else if (area_)
        area_ = *area_ + shift;
    else
        context_.camera.center += QPointF(shift.x, shift.y);
    hasMoved_ = !wasAimed && !follower_.isAimedByScript(); // Where a script looks is no choice to save.
    refresh();
}

void Viewport::refresh() {
    if (!area_ && context_.camera.size != context_.canvas.size())
        area_ = context_.camera.visibleArea();
    context_.camera = camera();
    Q_EMIT changed();
}

void Viewport::markMoved() {
    hasMoved_ = true;
    refresh();
}

} // namespace topple
