#include "widgets/present/present_view.h"

#include "widgets/common/key_names.h"
#include "widgets/painting/look_painter.h"
#include "widgets/painting/render.h"

#include <QPainter>

namespace topple {
namespace {

constexpr std::ptrdiff_t kMaxPenPoints = 20'000;
constexpr Color kPenRed = Color::fromRgb(0xE5322D);

} // namespace

PresentView::PresentView(Workspace& workspace, const Bounds& area)
    : context_(workspace, *this), area_(area), sceneNumber_(workspace.frame()->sceneNumber), runKeys_(workspace),
      controls_(workspace, true), scribbles_{{Trail::Style::Pen, kPenRed}, {Trail::Style::Pointer, kPenRed}} {
    setAccessibleName(tr("Scene"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    connect(&workspace, &Workspace::frameChanged, this, &PresentView::takeFrame);
    takeFrame();
}

PresentView::~PresentView() {
    letGo();
    runKeys_.releaseAll();
}

double PresentView::magnification() const {
    return std::max(1.0, window()->height() / 600.0);
}

Camera PresentView::camera() const {
    Camera camera{.size = QSizeF(size()) / magnification()};
    camera.show(area_);
    return camera;
}

void PresentView::setMode(Mode mode) {
    letGo();
    mode_ = mode;
    setCursor(mode == Mode::Pointer ? Qt::BlankCursor : mode == Mode::Pen ? Qt::CrossCursor : Qt::ArrowCursor);
    scribbles_.back().dots.clear();
    announce();
}

void PresentView::erase() {
    scribbles_.front().line.clear();
    announce();
}

void PresentView::announce() {
    Q_EMIT areaChanged(area_);
    Q_EMIT scribbled(scribbles_);
    update();
}

void PresentView::takeFrame() {
    const Frame& frame = *context_.workspace.frame();
    if (std::exchange(sceneNumber_, frame.sceneNumber) != frame.sceneNumber) {
        letGo();
        area_ = areaToShow(*frame.world);
        erase();
    }
    // During a grab the view stays, as moving it would move the pointer in the world.
    if (const std::optional<Bounds> moved = follower_.follow(*frame.world, area_); moved && grab_.letsCameraMove()) {
        area_ = *moved;
        Q_EMIT areaChanged(area_);
    }
    update();
}

void PresentView::letGo() {
    grab_.cancel();
    controls_.release();
    panFrom_.reset();
}

bool PresentView::event(QEvent* event) {
    if (event->type() == QEvent::FocusOut) {
        letGo();
        runKeys_.releaseAll();
    } else if (event->type() == QEvent::Leave && mode_ == Mode::Pointer) {
        setMode(mode_);
    }
    return claimsKey(event, [this](const QKeyEvent& key) { return runKeys_.wants(key); }) || QWidget::event(event);
}

void PresentView::paintEvent(QPaintEvent* /*event*/) {
    if (const QSize pixels = size() * devicePixelRatioF(); buffer_.size() != pixels)
        buffer_ = QImage(pixels, QImage::Format_RGB32);
    buffer_.setDevicePixelRatio(devicePixelRatioF() * magnification());
    context_.camera = camera();
    context_.painter.paint(buffer_, context_.state(), context_.camera, theme(), false,
                           context_.workspace.frame()->ghost.get());
    {
        Surface surface(buffer_);
        for (const GrabLine& grab : context_.state().grabs)
            surface.line(context_.camera.toScreen(grab.anchor), context_.camera.toScreen(grab.target),
                         theme().accent.rgb(), 2);
        paintTrails(surface, scribbles_, context_.camera);
    }
    buffer_.setDevicePixelRatio(devicePixelRatioF());
    QPainter(this).drawImage(0, 0, buffer_);
}

Pointer PresentView::pointerOf(const QSinglePointEvent& event) {
    context_.camera = camera();
    const QPointF position = event.position() / magnification();
    return {position, context_.camera.toWorld(position), event.modifiers()};
}

void PresentView::mousePressEvent(QMouseEvent* event) {
    const Pointer pointer = pointerOf(*event);
    if (event->button() != Qt::LeftButton) {
        panFrom_ = pointer.screen;
    } else if (mode_ == Mode::Pen) {
        Points& line = scribbles_.front().line;
        line.insert(line.end(), {Trail::kGap, pointer.world});
    } else if (!controls_.press(pointer.world)) {
        grab_.press(pointer);
    }
}

void PresentView::mouseMoveEvent(QMouseEvent* event) {
    const Pointer pointer = pointerOf(*event);
    if (panFrom_) {
        const Vec2 shift = context_.camera.toWorld(std::exchange(*panFrom_, pointer.screen)) - pointer.world;
        area_ = area_ + shift;
    }
    controls_.drag(pointer.world);
    grab_.drag(pointer);
    if (Points& line = scribbles_.front().line; mode_ == Mode::Pen && event->buttons().testFlag(Qt::LeftButton)) {
        line.push_back(pointer.world);
        line.erase(line.begin(), line.end() - std::min(kMaxPenPoints, std::ssize(line)));
    } else if (mode_ == Mode::Pointer) {
        scribbles_.back().dots = {pointer.world};
    }
    if (panFrom_ || mode_ != Mode::Grab)
        announce();
}

void PresentView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton)
        grab_.release(pointerOf(*event));
    letGo();
}

void PresentView::wheelEvent(QWheelEvent* event) {
    const Pointer pointer = pointerOf(*event);
    context_.camera.zoom(std::pow(1.2, event->angleDelta().y() / 120.0), pointer.screen);
    area_ = context_.camera.visibleArea();
    announce();
}

void PresentView::keyPressEvent(QKeyEvent* event) {
    if (!runKeys_.wants(*event) && triggerShortcutByPlace(*event, *this))
        return;
    if (!runKeys_.press(*event))
        QWidget::keyPressEvent(event);
}

void PresentView::keyReleaseEvent(QKeyEvent* event) {
    runKeys_.release(*event);
}

} // namespace topple
