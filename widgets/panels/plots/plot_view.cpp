#include "widgets/panels/plots/plot_view.h"

#include "model/workspace/qt_text.h"
#include "widgets/common/form_dialog.h"
#include "widgets/panels/plots/plot_painter.h"
#include "widgets/style/theme.h"

#include <QDoubleSpinBox>
#include <QMouseEvent>
#include <QPainter>
#include <QWheelEvent>

namespace topple {

PlotView::PlotView(Workspace& workspace, QWidget* parent) : QWidget(parent), workspace_(workspace) {
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumHeight(80);
    setToolTip(
        tr("Drag to measure a stretch. The wheel zooms the time, or with Ctrl the values, and the right button pans"));
    connect(&workspace.document(), &Document::opened, this, [this] { setStretch({}); });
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
        setStretch(stretch_);
}

void PlotView::setSeconds(int seconds) {
    seconds_ = seconds;
    steps_.reset();
    ranges_.clear();
    update();
}

PlotData PlotView::data() const {
    PlotData plots = PlotData::read(workspace_, seconds_, forAudience_, steps_);
    plots.ranges = ranges_;
    plots.stretch = stretch_;
    return plots;
}

void PlotView::showSteps(double first, double last) {
    const std::int64_t count = std::clamp<std::int64_t>(std::llround(last - first), 4, Curves::kMaxSteps);
    const std::int64_t from = std::max<std::int64_t>(std::llround(first), 0);
    steps_ = {from, from + count};
    Q_EMIT zoomed();
    update();
}

void PlotView::askForAxes() {
    const PlotData plots = data();
    const PlotPainter plotter(plots, rect(), font());
    FormDialog dialog(this, tr("Axes"));
    const auto addEnds = [&](const QString& label, const QString& name, AxisRange range, const QString& unit) {
        std::array<QDoubleSpinBox*, 2> ends{
            dialog.addNumber(tr("%1 from").arg(label), qPrintable(name + ".from"), -1e9, 1e9, ' ' + unit),
            dialog.addNumber(tr("to"), qPrintable(name + ".to"), -1e9, 1e9, ' ' + unit)};
        ends[0]->setValue(range.low);
        ends[1]->setValue(range.high);
        return ends;
    };
    const double rate = plots.stepsPerSecond;
    const auto time = addEnds(tr("Time"), "time", {double(plots.firstStep) / rate, double(plots.lastStep) / rate}, "s");
    std::map<std::string, std::array<QDoubleSpinBox*, 2>> values;
    for (const PlotPainter::Chart& chart : plotter.charts()) {
        if (const std::string& unit = chart.curves.front()->unit.symbol; !values.contains(unit))
            values[unit] = addEnds(tr("Values"), toQt(unit), chart.up, toQt(unit));
    }
    const auto rangeIn = [](const std::array<QDoubleSpinBox*, 2>& ends) {
        const auto [low, high] = std::minmax({ends[0]->value(), ends[1]->value()});
        return low < high ? AxisRange{low, high} : AxisRange::around(low, high);
    };
    if (!dialog.ask(tr("Show")))
        return;
    for (const auto& [unit, ends] : values)
        ranges_[unit] = rangeIn(ends);
    showSteps(rangeIn(time).low * rate, rangeIn(time).high * rate);
}

void PlotView::setStretch(std::optional<StepSpan> stretch) {
    update();
    if (!std::exchange(stretch_, stretch) && !stretch)
        return;
    const Scene& design = workspace_.design();
    Q_EMIT measured(!stretch ? QString()
                             : tr("From %1 s to %2 s. %3")
                                   .arg(design.timeAt(stretch->first), 0, 'f', 2)
                                   .arg(design.timeAt(std::max(stretch->first,
                                                               std::min(stretch->last, workspace_.frame()->lastStep))),
                                        0, 'f', 2)
                                   .arg(PlotData::read(workspace_, 0, forAudience_, stretch).figures().join('\n')));
}

void PlotView::pan(QPointF from, QPointF to) {
    const PlotData plots = data();
    const PlotPainter plotter(plots, rect(), font());
    const PlotPainter::Chart* chart = plotter.chartAt(from);
    if (!chart)
        return;
    const double rise = (to.y() - from.y()) / chart->frame.height();
    if (const auto range = ranges_.find(chart->curves.front()->unit.symbol); range != ranges_.end())
        range->second = {chart->up.at(rise), chart->up.at(1 + rise)};
    if (const std::optional<std::int64_t> step = plotter.stepAt(to); step && pressedStep_ && !chart->against())
        showSteps(double(plots.firstStep + *pressedStep_ - *step), double(plots.lastStep + *pressedStep_ - *step));
}

void PlotView::wheelEvent(QWheelEvent* event) {
    const PlotData plots = data();
    const PlotPainter plotter(plots, rect(), font());
    const PlotPainter::Chart* chart = plotter.chartAt(event->position());
    if (!chart)
        return;
    const double factor = std::pow(0.8, event->angleDelta().y() / 120.0);
    const auto about = [factor](AxisRange range, double share) {
        return AxisRange{range.at(share * (1 - factor)), range.at(share + (1 - share) * factor)};
    };
    const QPointF place = event->position() - chart->frame.bottomLeft();
    AxisRange steps{double(plots.firstStep), double(plots.lastStep)};
    if (!event->modifiers().testFlag(Qt::ControlModifier) && !chart->against())
        steps = about(steps, place.x() / chart->frame.width());
    else if (const AxisRange up = about(chart->up, -place.y() / chart->frame.height());
             up.high - up.low > 1e-6 * std::abs(up.high) + 1e-12 && up.high - up.low < 1e30)
        ranges_[chart->curves.front()->unit.symbol] = up;
    showSteps(steps.low, steps.high);
}

void PlotView::mousePressEvent(QMouseEvent* event) {
    const PlotData plots = data();
    pointer_ = event->position();
    pressedStep_ = PlotPainter(plots, rect(), font()).stepAt(event->position());
    if (event->button() == Qt::LeftButton)
        setStretch({});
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
    const QPointF before = std::exchange(pointer_, event->position()).value_or(event->position());
    if (event->buttons() == Qt::LeftButton && pressedStep_ && !forAudience_) {
        const PlotData plots = data();
        if (const auto step = PlotPainter(plots, rect(), font()).stepAt(event->position());
            step && step != pressedStep_)
            setStretch(StepSpan{std::min(*step, *pressedStep_), std::max(*step, *pressedStep_)});
    } else if (event->buttons() & (Qt::RightButton | Qt::MiddleButton)) {
        pan(before, event->position());
    }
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
