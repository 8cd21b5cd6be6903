#include "widgets/panels/plots/plot_painter.h"

#include "model/workspace/qt_text.h"
#include "widgets/painting/surface.h"
#include "widgets/style/theme.h"
#include "widgets/values/number_text.h"

#include <QPainter>

namespace topple {
namespace {

/// Returns an opaque mix, as a translucent curve would darken wherever its lines meet.
QColor mixedColour(const QColor& colour, const QColor& paper) {
    return {(colour.red() + 2 * paper.red()) / 3, (colour.green() + 2 * paper.green()) / 3,
            (colour.blue() + 2 * paper.blue()) / 3};
}

} // namespace

PlotPainter::PlotPainter(const PlotData& data, const QRectF& area, const QFont& font) : data_(data), metrics_(font) {
    double widestLabel = 0;
    for (const PlotCurve& curve : data.curves) {
        widestLabel = std::max(widestLabel, metrics_.horizontalAdvance(curve.label));
        const auto fits = [&](const Chart& chart) {
            const auto& other = chart.against();
            return chart.curves.front()->unit.symbol == curve.unit.symbol &&
                   other.has_value() == curve.against.has_value() &&
                   (!other || other->unit.symbol == curve.against->unit.symbol);
        };
        const auto chart = std::ranges::find_if(charts_, fits);
        (chart == charts_.end() ? charts_.emplace_back() : *chart).curves.push_back(&curve);
    }
    const double legendWidth =
        std::min(area.width() * 0.35, widestLabel + metrics_.horizontalAdvance("-0000.000 m/s") + 30);
    legend_ = {area.right() - legendWidth - 10, area.top() + 4, legendWidth, area.height() - 8};

    const double line = metrics_.height();
    const double axisWidth = metrics_.horizontalAdvance("-000.00") + 8;
    const double width = (legend_.left() - area.left()) / double(std::max<std::size_t>(charts_.size(), 1));
    double left = area.left();
    for (Chart& chart : charts_) {
        chart.frame = {std::round(left + axisWidth), area.top() + line + 2,
                       std::max(8.0, std::round(width - axisWidth - 20)), std::max(8.0, area.height() - 2 * line - 8)};
        const auto chosen = data.ranges.find(chart.curves.front()->unit.symbol);
        chart.up = chosen == data.ranges.end() ? rangeOf({chart.curves.begin(), chart.curves.end()}) : chosen->second;
        chart.across = {double(data.firstStep) / data.stepsPerSecond, double(data.lastStep) / data.stepsPerSecond};
        if (chart.against()) {
            std::vector<const PlotAxis*> axes;
            axes.reserve(chart.curves.size());
            for (const PlotCurve* curve : chart.curves)
                axes.push_back(&*curve->against);
            chart.across = rangeOf(axes);
        }
        left += width;
    }
}

AxisRange PlotPainter::rangeOf(const std::vector<const PlotAxis*>& axes) {
    double low = std::numeric_limits<float>::max();
    double high = -low;
    for (const PlotAxis* axis : axes) {
        for (const TakeRole take : {TakeRole::Present, TakeRole::Ghost}) {
            for (const float value : axis->of(take).values) {
                if (std::isfinite(value)) {
                    low = std::min(low, value * axis->unit.scale);
                    high = std::max(high, value * axis->unit.scale);
                }
            }
        }
    }
    return AxisRange::around(low, high);
}

const PlotPainter::Chart* PlotPainter::chartAt(QPointF point) const {
    const auto chart = std::ranges::find_if(charts_, [&](const Chart& each) { return each.frame.contains(point); });
    return chart == charts_.end() ? nullptr : &*chart;
}

QPointF PlotPainter::pointOf(const Chart& chart, const PlotCurve& curve, TakeRole take, std::int64_t step) const {
    const auto shown = [&](const PlotAxis& axis) { return axis.of(take).at(step) * axis.unit.scale; };
    const double across = curve.against ? shown(*curve.against) : double(step) / data_.stepsPerSecond;
    return {chart.frame.left() + chart.frame.width() * chart.across.shareOf(across),
            chart.frame.bottom() - chart.frame.height() * chart.up.shareOf(shown(curve))};
}

std::optional<std::int64_t> PlotPainter::stepAt(QPointF point) const {
    const Chart* chart = chartAt(point);
    if (!chart)
        return std::nullopt;
    if (!chart->against()) {
        const double share = (point.x() - chart->frame.left()) / chart->frame.width();
        return data_.firstStep + std::llround(share * double(data_.lastStep - data_.firstStep));
    }
    std::optional<std::int64_t> nearest;
    double least = std::numeric_limits<double>::max();
    for (const PlotCurve* curve : chart->curves) {
        for (std::int64_t step = curve->present.firstStep; step <= curve->present.lastStep(); ++step) {
            if (const double gap = (pointOf(*chart, *curve, TakeRole::Present, step) - point).manhattanLength();
                gap < least) {
                least = gap;
                nearest = step;
            }
        }
    }
    return nearest;
}

void PlotPainter::paint(QPainter& painter, std::optional<std::int64_t> cursor) const {
    const double width = std::max(1.6, metrics_.height() / 10);
    for (const Chart& chart : charts_) {
        painter.setRenderHint(QPainter::Antialiasing, false);
        paintAxes(painter, chart);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setClipRect(chart.frame.adjusted(-4, -4, 4, 4));
        if (data_.stretch && !chart.against()) {
            const auto xOf = [&](std::int64_t step) {
                return pointOf(chart, *chart.curves.front(), TakeRole::Present, step).x();
            };
            painter.fillRect(QRectF(QPointF(xOf(data_.stretch->first), chart.frame.top()),
                                    QPointF(xOf(data_.stretch->last), chart.frame.bottom())),
                             QColor::fromRgba(withAlpha(theme().accent.rgb(), 40)));
        }
        for (const PlotCurve* curve : chart.curves) {
            painter.setPen(QPen(mixedColour(curve->colour, theme().muted), 0.6 * width));
            paintCurve(painter, chart, *curve, TakeRole::Ghost, data_.firstStep, data_.lastStep);
            painter.setPen(QPen(mixedColour(curve->colour, theme().canvas), width));
            paintCurve(painter, chart, *curve, TakeRole::Present, data_.playhead, data_.lastStep);
            painter.setPen(QPen(curve->colour, width));
            paintCurve(painter, chart, *curve, TakeRole::Present, data_.firstStep, data_.playhead);
        }
        paintMarker(painter, chart, data_.playhead, theme().accent);
        if (cursor)
            paintMarker(painter, chart, *cursor, theme().muted);
        painter.setClipping(false);
    }
    paintLegend(painter, cursor.value_or(data_.playhead));
}

void PlotPainter::paintAxes(QPainter& painter, const Chart& chart) const {
    const QRectF& frame = chart.frame;
    const double line = metrics_.height();
    const auto write = [&](QPointF at, Qt::Alignment alignment, const QString& text) {
        painter.setPen(theme().muted);
        painter.drawText(QRectF(at, at), int(alignment) | Qt::TextDontClip, text);
    };
    for (const double value : chart.up.ticks(frame.height() / (line * 1.2))) {
        const double y = frame.bottom() - frame.height() * chart.up.shareOf(value);
        painter.setPen(value == 0 ? theme().gridAxis : theme().gridMajor);
        painter.drawLine(QLineF(frame.left(), y, frame.right(), y));
        write({frame.left() - 6, y}, Qt::AlignRight | Qt::AlignVCenter, shownNumber(value, Unit::None));
    }
    const ShownUnit unit = chart.against() ? chart.against()->unit : ShownUnit(Unit::Second);
    for (const double value : chart.across.ticks(frame.width() / (line * 3.6))) {
        const double x = frame.left() + frame.width() * chart.across.shareOf(value);
        painter.setPen(value == 0 ? theme().gridAxis : theme().gridMajor);
        painter.drawLine(QLineF(x, frame.top(), x, frame.bottom()));
        write({x, frame.bottom() + 3}, Qt::AlignHCenter | Qt::AlignTop, shownAmount(value / unit.scale, unit));
    }
    painter.setPen(theme().gridAxis);
    painter.drawLine(frame.topLeft(), frame.bottomLeft());
    QString heading = toQt(chart.curves.front()->unit.symbol);
    if (const auto& against = chart.against()) {
        const bool isShared = std::ranges::all_of(
            chart.curves, [&](const PlotCurve* curve) { return curve->against->label == against->label; });
        heading = tr("%1 against %2").arg(heading, isShared ? against->label : toQt(unit.symbol));
    }
    write({frame.left(), frame.top() - 1}, Qt::AlignLeft | Qt::AlignBottom,
          metrics_.elidedText(heading.simplified(), Qt::ElideRight, frame.width() + 20));
}

void PlotPainter::paintCurve(QPainter& painter, const Chart& chart, const PlotCurve& curve, TakeRole take,
                             std::int64_t from, std::int64_t to) const {
    constexpr std::int64_t kMostLinesAgainstAnother = 20'000;
    // Steps that share a pixel are drawn as their extremes, so that no peak is lost and long runs stay cheap.
    const std::int64_t stride =
        1 + (data_.lastStep - data_.firstStep) /
                (curve.against ? kMostLinesAgainstAnother : std::int64_t(chart.frame.width() * 2));
    const Series& series = curve.of(take);
    from = std::max(from, series.firstStep);
    to = std::min(to, series.lastStep());

    // The lines are drawn separately, as stroking one long antialiased path takes many times as long.
    QList<QLineF> lines;
    std::optional<QPointF> last;
    const auto lineTo = [&](std::int64_t step) {
        const QPointF point = pointOf(chart, curve, take, step);
        if (last && std::isfinite(last->x() + point.x()))
            lines << QLineF(*last, point);
        last = point;
    };
    for (std::int64_t start = from; start <= to; start += stride) {
        std::int64_t lowest = -1;
        std::int64_t highest = -1;
        for (std::int64_t step = start; step < std::min(start + stride, to + 1); ++step) {
            const float value = series.at(step);
            if (std::isfinite(value)) {
                lowest = lowest < 0 || value < series.at(lowest) ? step : lowest;
                highest = highest < 0 || value > series.at(highest) ? step : highest;
            }
        }
        if (lowest < 0) {
            last.reset();
            continue;
        }
        lineTo(std::min(lowest, highest));
        if (lowest != highest)
            lineTo(std::max(lowest, highest));
    }
    painter.drawLines(lines);
}

void PlotPainter::paintMarker(QPainter& painter, const Chart& chart, std::int64_t step, const QColor& colour) const {
    if (step < data_.firstStep || step > data_.lastStep)
        return;
    if (!chart.against()) {
        const double x = pointOf(chart, *chart.curves.front(), TakeRole::Present, step).x();
        painter.setPen(colour);
        painter.drawLine(QLineF(x, chart.frame.top(), x, chart.frame.bottom()));
    }
    painter.setPen(Qt::NoPen);
    for (const PlotCurve* curve : chart.curves) {
        if (const QPointF point = pointOf(chart, *curve, TakeRole::Present, step);
            std::isfinite(point.x() + point.y())) {
            painter.setBrush(curve->colour);
            painter.drawEllipse(point, metrics_.height() / 5, metrics_.height() / 5);
        }
    }
}

void PlotPainter::paintLegend(QPainter& painter, std::int64_t step) const {
    const double evenShare = legend_.height() / double(data_.curves.size() + 1);
    QRectF row(legend_.topLeft(),
               QSizeF(legend_.width(), std::clamp(evenShare, metrics_.height() - 2, metrics_.height() + 5)));
    painter.setPen(theme().muted);
    painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter,
                     tr("at %1").arg(shownAmount(double(step) / data_.stepsPerSecond, Unit::Second, Digits::Steady)));
    for (std::size_t i = 0; i < data_.curves.size(); ++i) {
        row.translate(0, row.height());
        if (i + 1 < data_.curves.size() && row.bottom() + row.height() > legend_.bottom() + 1) {
            painter.setPen(theme().muted);
            painter.drawText(row, Qt::AlignVCenter, tr("and %1 more").arg(data_.curves.size() - i));
            return;
        }
        const PlotCurve& curve = data_.curves[i];
        painter.setPen(QPen(curve.colour, 3, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QLineF(row.left() + 2, row.center().y(), row.left() + 12, row.center().y()));
        const float value = curve.present.at(step);
        const bool tiny = std::abs(value) < 0.01F && std::abs(value) > 1e-6F;
        const QString amount =
            std::isfinite(value) ? shownAmount(value, curve.unit, tiny ? Digits::Brief : Digits::Steady) : "–";
        const QRectF name = row.adjusted(20, 0, -metrics_.horizontalAdvance(amount) - 6, 0);
        painter.setPen(theme().foreground);
        painter.drawText(name, Qt::AlignVCenter | Qt::TextSingleLine,
                         metrics_.elidedText(curve.label, Qt::ElideMiddle, name.width()));
        painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter, amount);
    }
}

} // namespace topple
