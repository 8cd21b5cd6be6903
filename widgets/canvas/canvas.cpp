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
    : QWidget(parent), context_(workspace, *this), shown_(workspace.frame()) {
    setObjectName("canvas");
    setAccessibleName(tr("Canvas"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(200, 150);

    connect(&viewport_, &Viewport::changed, this, qOverload<>(&QWidget::update));
    connect(&input_, &CanvasInput::menuRequested, this, &QWidget::customContextMenuRequested);
    connect(&workspace, &Workspace::frameChanged, this, &Canvas::takeFrame);
    connect(&workspace.selection(), &Selection::changed, this, qOverload<>(&QWidget::update));
    connect(&workspace.document(), &Document::changed, this, [this](const Patch& patch) {
        if (patch.view) {
            context_.camera.grid = context_.workspace.design().view.grid;
            viewport_.followBody(input_.holdsCamera());
        }
        update();
    });
}

void Canvas::takeFrame() {
    const FramePtr before = std::exchange(shown_, context_.workspace.frame());
    if (shown_->sceneNumber != before->sceneNumber)
        viewport_.showOpenedScene();
    if (shown_->world == before->world && shown_->ghost == before->ghost)
        return;
    viewport_.followBody(input_.holdsCamera());
    update();
    if (shown_->running && shown_->step != before->step)
        input_.holdTool();
}

void Canvas::setShown(Overlay overlay, bool shown) {
    overlays_.setShown(overlay, shown);
    if (overlay == Overlay::Contacts)
        context_.workspace.simulation().setContactsShown(shown);
    update();
}

bool Canvas::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        update();
    return QWidget::event(event);
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    if (!input_.keyPress(event))
        QWidget::keyPressEvent(event);
}

void Canvas::keyReleaseEvent(QKeyEvent* event) {
    input_.keyRelease(event);
    QWidget::keyReleaseEvent(event);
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
        overlays_.paint(surface, context_);
        paintSelection(surface, context_);
        if (shows(Overlay::Grid))
            paintScaleBar(surface, context_.camera, context_.workspace.design().view);
        input_.paintTool(surface);
        if (context_.preview)
            context_.preview(surface);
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
    view.grid = viewport_.camera().grid;
    const QScopedValueRollback onScreen(context_.camera, view.size == size() ? viewport_.camera() : view);
    {
        Surface surface(image);
        overlays_.paint(surface, context_);
    }
    QBuffer bytes;
    image.save(&bytes, "PNG");
    return bytes.data();
}

QByteArray Canvas::asSvg() {
    context_.camera = viewport_.camera();
    QBuffer bytes;
    QSvgGenerator generator;
    generator.setOutputDevice(&bytes);
    generator.setSize(size());
    generator.setViewBox(rect());
    generator.setTitle("Topple");
    {
        Surface surface(generator, size());
        overlays_.paint(surface, context_);
    }
    return bytes.data();
}

} // namespace topple
