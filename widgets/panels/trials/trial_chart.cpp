#include "widgets/panels/trials/trial_chart.h"

#include "model/fields/trial_table.h"
#include "model/workspace/qt_text.h"
#include "widgets/panels/plots/axis_range.h"
#include "widgets/style/theme.h"
#include "widgets/values/number_text.h"

#include <QPainter>

namespace topple {

QString TrialChart::showTrials(const Trials& trials) {
    samples_ = trialSamplesOf(trials);
    const auto result = trials.fit == FitKind::None ? std::string() : Fit::of(trials.fit, samples_);
    fit_ = std::holds_alternative<Fit>(result) ? std::optional(std::get<Fit>(result)) : std::nullopt;
    update();
    return toQt(fit_ ? fit_->text() : std::get<std::string>(result));
}

void TrialChart::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setPen(theme().muted);
    if (samples_.empty())
        return painter.drawText(rect(), Qt::AlignCenter, tr("Each row becomes a point here."));
    const double line = fontMetrics().height();
    const QRectF frame =
        QRectF(rect()).adjusted(fontMetrics().horizontalAdvance("-000.00") + 8, line / 2, -line, -line - 4);
    const auto [left, right] = std::ranges::minmax(samples_, {}, &Sample::x);
    const auto [bottom, top] = std::ranges::minmax(samples_, {}, &Sample::y);
    const AxisRange across = AxisRange::around(left.x, right.x);
    const AxisRange up = AxisRange::around(bottom.y, top.y);
    const auto pointOf = [&](double x, double y) {
        return frame.bottomLeft() + QPointF(frame.width() * across.shareOf(x), -frame.height() * up.shareOf(y));
    };
    const auto rule = [&](double value, QLineF where, QPointF offset, Qt::Alignment alignment) {
        painter.setPen(value == 0 ? theme().gridAxis : theme().gridMajor);
        painter.drawLine(where);
        painter.setPen(theme().muted);
        painter.drawText(QRectF(where.p1() + offset, QSizeF(0, 0)), int(alignment) | Qt::TextDontClip,
                         shownNumber(value, Unit::None));
    };
    for (const double y : up.ticks(frame.height() / (1.3 * line)))
        rule(y, {pointOf(across.low, y), pointOf(across.high, y)}, {-6, 0}, Qt::AlignRight | Qt::AlignVCenter);
    for (const double x : across.ticks(frame.width() / (3.6 * line)))
        rule(x, {pointOf(x, up.low), pointOf(x, up.high)}, {0, 3}, Qt::AlignHCenter | Qt::AlignTop);

    constexpr int kSides = 64;
    QPolygonF curve;
    for (int corner = 0; fit_ && corner <= kSides; ++corner) {
        if (const double x = std::lerp(left.x, right.x, double(corner) / kSides);
            std::abs(up.shareOf(fit_->at(x))) < 100)
            curve << pointOf(x, fit_->at(x));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(frame.adjusted(-4, -4, 4, 4));
    painter.setPen(QPen(theme().muted, 1.2));
    painter.drawPolyline(curve);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().accent);
    for (const Sample& sample : samples_)
        painter.drawEllipse(pointOf(sample.x, sample.y), 3.2, 3.2);
}

} // namespace topple
