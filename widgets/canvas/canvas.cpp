#include "widgets/canvas/canvas.h"

#include "model/scene/scene.h"
#include "widgets/painting/readouts.h"
#include "widgets/painting/render.h"

#include <QBuffer>
#include <QElapsedTimer>
#include <QScopedValueRollback>
#include <QSvgGenerator>

namespace topple {

Canvas::Canvas(Workspace& workspace, QWidget* parent)
    : QWidget(parent), stage_(workspace, *this), runKeys_(workspace), shown_(workspace.frame()) {
    setObjectName("canvas");
    setAccessibleName(tr("Canvas"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(200, 150);
    setTool(allTools().front());
    showOpenedScene();
    awaitsOpenedScene_ = true;

    connect(&workspace, &Workspace::frameChanged, this, &Canvas::takeFrame);
    connect(&workspace.selection(), &Selection::changed, this, qOverload<>(&QWidget::update));
    connect(&workspace.document(), &Document::changed, this, [this](const Patch& patch) {
        if (patch.view) {
            stage_.camera.grid = stage_.workspace.design().view.grid;
            followBody();
        }
        update();
    });
    connect(&workspace.document(), &Document::opened, this, [this] {
        cancelGesture();
        stage_.textBox.discard();
        runKeys_.releaseAll();
        awaitsOpenedScene_ = true;
        viewMoved_ = false;
    });
}

Camera Canvas::camera() const {
    Camera camera = stage_.camera;
    camera.size = size();
    camera.grid = stage_.workspace.design().view.grid;
    if (framing_)
        camera.show(*framing_);
    return camera;
}

void Canvas::showArea(const Bounds& area) {
    framing_ = area;
    awaitsOpenedScene_ = false;
    announceMove();
}

void Canvas::fit() {
    showArea(areaToFit(stage_.state()));
}

std::optional<Bounds> Canvas::chosenArea() const {
    if (!viewMoved_)
        return std::nullopt;
    // To the millimetre, and within what a file may hold.
    const auto tidy = [](float value) {
        return float(std::round(1000.0 * std::clamp(value, -kWorldLimit, kWorldLimit)) / 1000) + 0.0F;
    };
    const auto [low, high] = framing_.value_or(visibleArea());
    return Bounds{{tidy(low.x), tidy(low.y)}, {tidy(high.x), tidy(high.y)}};
}

void Canvas::zoom(double factor) {
    leaveFraming();
    stage_.camera.zoom(factor, QRectF(rect()).center());
    announceMove();
}

void Canvas::leaveFraming() {
    stage_.camera = camera();
    framing_.reset();
}

void Canvas::announceView() {
    stage_.camera = camera();
    if (pointer_) {
        pointer_ = pointerAt(pointer_->screen, pointer_->modifiers);
        Q_EMIT cursorMoved(pointer_->world);
    }
    update();
    Q_EMIT viewChanged();
}

void Canvas::announceMove() {
    viewMoved_ = true;
    announceView();
}

void Canvas::showOpenedScene() {
    const WorldState& state = stage_.state();
    showArea(areaToShow(state));
    viewMoved_ = false;
    follower_.follow(state.scene.view.follow, state, visibleArea());
}

void Canvas::takeFrame() {
    const FramePtr before = std::exchange(shown_, stage_.workspace.frame());
    if (awaitsOpenedScene_ && shown_->sceneNumber != before->sceneNumber)
        showOpenedScene();
    if (shown_->world == before->world && shown_->ghost == before->ghost)
        return;
    followBody();

    update();
    if (toolIsPressed_ && pointer_ && shown_->running && shown_->step != before->step)
        tool_->hold(*pointer_);
}

/// The camera rests during a gesture, which it would feed.
void Canvas::followBody() {
    const Vec2 shift = follower_.follow(stage_.workspace.design().view.follow, stage_.state(), visibleArea());
    if (shift == Vec2{} || toolIsPressed_)
        return;
    if (framing_)
        framing_ = *framing_ + shift;
    else
        stage_.camera.center += QPointF(shift.x, shift.y);
    announceMove();
}

void Canvas::setTool(const ToolInfo& tool) {
    if (tool_)
        cancelGesture();
    toolInfo_ = &tool;
    tool_ = tool.make(stage_);
    setCursor(tool_->cursor());
    update();
    Q_EMIT hintChanged(tool.hint);
}

void Canvas::setShown(Overlay overlay, bool shown) {
    overlays_.setShown(overlay, shown);
    if (overlay == Overlay::Contacts)
        stage_.workspace.simulation().setContactsShown(shown);
    update();
}

std::optional<Vec2> Canvas::cursorPosition() const {
    return pointer_ ? std::optional(pointer_->world) : std::nullopt;
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) {
    announceView();
}

void Canvas::paintEvent(QPaintEvent* /*event*/) {
    QElapsedTimer timer;
    timer.start();
    if (const QSize pixels = size() * devicePixelRatioF(); buffer_.size() != pixels)
        buffer_ = QImage(pixels, QImage::Format_RGB32);
    buffer_.setDevicePixelRatio(devicePixelRatioF());
    {
        Surface surface(buffer_);
        surface.painter().setFont(font());
        overlays_.paint(surface, stage_);
        paintSelection(surface, stage_);
        if (shows(Overlay::Grid))
            paintScaleBar(surface, stage_.camera);
        tool_->paint(surface, pointer_);
        if (stage_.preview)
            stage_.preview(surface);
        if (shows(Overlay::FrameTime))
            paintReadout(surface, surface.rect().topRight(),
                         tr("step %L1 ms  ·  paint %L2 ms")
                             .arg(shown_->stepMilliseconds, 0, 'f', 1)
                             .arg(paintMilliseconds_, 0, 'f', 1));
    }
    QPainter(this).drawImage(0, 0, buffer_);
    paintMilliseconds_ = double(timer.nsecsElapsed()) / 1e6;
}

QByteArray Canvas::asPng(QSize pixels) {
    auto [image, view] = blankPicture(pixels.isValid() ? pixels : size(), visibleArea());
    if (image.isNull())
        return {};
    view.grid = camera().grid;
    const QScopedValueRollback onScreen(stage_.camera, view.size == size() ? camera() : view);
    {
        Surface surface(image);
        overlays_.paint(surface, stage_);
    }
    QBuffer bytes;
    image.save(&bytes, "PNG");
    return bytes.data();
}

QByteArray Canvas::asSvg() {
    stage_.camera = camera();
    QBuffer bytes;
    QSvgGenerator generator;
    generator.setOutputDevice(&bytes);
    generator.setSize(size());
    generator.setViewBox(rect());
    generator.setTitle("Topple");
    {
        Surface surface(generator, size());
        overlays_.paint(surface, stage_);
    }
    return bytes.data();
}

} // namespace topple
