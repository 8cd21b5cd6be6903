#include "widgets/panels/timeline/scrubber.h"

#include "widgets/style/theme.h"

#include <QKeyEvent>
#include <QPainter>

namespace topple {
namespace {

constexpr double kTrackInset = 9;
constexpr int kShortestSpanSeconds = 5;

} // namespace

Scrubber::Scrubber(Workspace& workspace, QWidget* parent) : QWidget(parent), workspace_(workspace) {
    setObjectName("timeline");
    setAccessibleName(tr("Timeline"));
    setToolTip(tr("Drag to rewind. Edits are marked above the line, grabs and keys below"));
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setCursor(Qt::PointingHandCursor);
}

std::int64_t Scrubber::span() const {
    const Frame& frame = *workspace_.frame();
    return std::max<std::int64_t>(frame.lastStep - frame.firstStep,
                                  kShortestSpanSeconds * frame.world->scene.world.stepsPerSecond);
}

double Scrubber::xOf(std::int64_t step) const {
    return kTrackInset + (width() - 2 * kTrackInset) * double(step - workspace_.frame()->firstStep) / double(span());
}

void Scrubber::paintEvent(QPaintEvent*) {
    const Frame& frame = *workspace_.frame();
    const double middle = height() / 2.0;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    const auto band = [&](std::int64_t first, std::int64_t last, double top, double thickness, const QColor& color) {
        painter.setBrush(color);
        painter.drawRoundedRect(QRectF(xOf(first) - 1.5, middle + top, xOf(last) - xOf(first) + 3, thickness), 1.5,
                                1.5);
    };
    QColor future = theme().accent;
    future.setAlpha(90);
    band(frame.firstStep, frame.firstStep + span(), -2, 4, theme().border);
    band(frame.firstStep, frame.lastStep, -2, 4, future);
    band(frame.firstStep, frame.step, -2, 4, theme().accent);
    for (const TimelineMarker& mark : *frame.marks) {
        if (mark.type == TimelineMarker::Type::Gap) {
            band(mark.last, mark.last, -9, 18, theme().error);
            continue;
        }
        const bool edited = mark.type == TimelineMarker::Type::Edited;
        band(std::max(mark.first, frame.firstStep), mark.last, edited ? -12 : 7, 5,
             edited ? theme().warning : theme().muted);
    }
    painter.setPen(QPen(theme().accent, 2));
    painter.setBrush(hasFocus() ? QBrush(theme().accent) : palette().base());
    painter.drawEllipse(QPointF(xOf(std::min(frame.seekTarget.value_or(frame.step), frame.lastStep)), middle), 6, 6);
}

void Scrubber::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    stepBeforeDrag_ = workspace_.frame()->step;
    grabKeyboard();
    mouseMoveEvent(event);
}

void Scrubber::mouseMoveEvent(QMouseEvent* event) {
    if (!stepBeforeDrag_)
        return;
    const double share =
        std::clamp((event->position().x() - kTrackInset) / std::max(1.0, width() - 2 * kTrackInset), 0.0, 1.0);
    workspace_.simulation().seek(workspace_.frame()->firstStep + std::llround(share * double(span())));
}

void Scrubber::mouseReleaseEvent(QMouseEvent*) {
    stepBeforeDrag_.reset();
    releaseKeyboard();
}

void Scrubber::keyPressEvent(QKeyEvent* event) {
    Simulation& simulation = workspace_.simulation();
    const Frame& frame = *workspace_.frame();
    const int second = frame.world->scene.world.stepsPerSecond;
    switch (event->key()) {
    case Qt::Key_Left: simulation.stepBy(-1); break;
    case Qt::Key_Right: simulation.stepBy(1); break;
    case Qt::Key_PageUp: simulation.seek(frame.step - second); break;
    case Qt::Key_PageDown: simulation.seek(frame.step + second); break;
    case Qt::Key_Escape:
        stepBeforeDrag_ ? simulation.seek(*std::exchange(stepBeforeDrag_, std::nullopt)) : simulation.cancelSeek();
        break;
    default: QWidget::keyPressEvent(event);
    }
}

} // namespace topple
