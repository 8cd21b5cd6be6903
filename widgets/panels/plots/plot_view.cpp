#include "widgets/panels/plots/plot_view.h"

#include "widgets/panels/plots/plot_painter.h"
#include "widgets/style/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace topple {

PlotView::PlotView(Workspace& workspace, QWidget* parent) : QWidget(parent), workspace_(workspace) {
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumHeight(80);
    connect(&workspace.document(), &Document::changed, this, qOverload<>(&QWidget::update));
    connect(&workspace, &Workspace::frameChanged, this, [this] {
        if (isVisible() && !workspace_.design().view.plots.empty())
            frames_.request();
    });
}

void PlotView::followFrame() {
    const Frame& frame = *workspace_.frame();
    // Time passes in a world that is all asleep; the plots catch up when it wakes or is paused.
    const std::tuple now(frame.running ? 0 : frame.step, workspace_.simulation().recording().revision(),
                         frame.ghost != nullptr);
    const bool worldChanged = std::exchange(shownWorld_, frame.world).lock() != frame.world;
    if (std::exchange(shown_, now) != now || worldChanged)
        update();
}

void PlotView::setSeconds(int seconds) {
    seconds_ = seconds;
    update();
}

QImage PlotView::picture() const {
    const QSize size(1000, 420);
    QImage image(size * 2, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    image.fill(palette().color(QPalette::Base));
    QPainter painter(&image);
    painter.setFont(font());
    const PlotData plots = data();
    PlotPainter(plots, QRectF({}, size).adjusted(8, 8, -8, -8), font()).paint(painter, std::nullopt);
    return image;
}

void PlotView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    const PlotData plots = data();
    if (plots.curves.empty()) {
        painter.setPen(theme().muted);
        painter.drawText(rect(), Qt::AlignCenter,
                         tr("Nothing is plotted. Click Energy, or select a body or a joint and add a plot."));
        return;
    }
    const PlotPainter plotter(plots, rect(), font());
    plotter.paint(painter, pointer_ ? plotter.stepAt(*pointer_) : std::nullopt);
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    update();
}

void PlotView::mouseDoubleClickEvent(QMouseEvent* event) {
    const PlotData plots = data();
    const Frame& frame = *workspace_.frame();
    if (const auto step = PlotPainter(plots, rect(), font()).stepAt(event->position()))
        workspace_.simulation().seek(std::clamp(*step, frame.firstStep, frame.lastStep));
}

void PlotView::leaveEvent(QEvent*) {
    pointer_.reset();
    update();
}

} // namespace topple
