#pragma once

#include "widgets/panels/plots/plot_data.h"

#include <QFontMetricsF>
#include <QRectF>

class QPainter;

namespace topple {

/// Draws plots: a chart for each unit and for each quantity that takes the place of time, side by side,
/// and a legend that reads out their values.
class PlotPainter {
public:
    struct Chart {
        std::vector<const PlotCurve*> curves; ///< The curves share their axes.
        QRectF frame;
        AxisRange across;
        AxisRange up;

        const std::optional<PlotAxis>& against() const { return curves.front()->against; }
    };

    /// The data must outlive the painter.
    PlotPainter(const PlotData& data, const QRectF& area, const QFont& font);

    /// The legend gives the values at the cursor, or without one at the playhead.
    void paint(QPainter& painter, std::optional<std::int64_t> cursor) const;
    /// Returns the step at the point, or nothing outside the charts. In a chart without a time axis it is the step of
    /// the nearest point of a curve.
    std::optional<std::int64_t> stepAt(QPointF point) const;

    const std::vector<Chart>& charts() const { return charts_; }
    const Chart* chartAt(QPointF point) const;

private:
    static AxisRange rangeOf(const std::vector<const PlotAxis*>& axes);
    /// The point is not finite where nothing was recorded.
    QPointF pointOf(const Chart& chart, const PlotCurve& curve, TakeRole take, std::int64_t step) const;
    void paintAxes(QPainter& painter, const Chart& chart) const;
    void paintCurve(QPainter& painter, const Chart& chart, const PlotCurve& curve, TakeRole take, std::int64_t from,
                    std::int64_t to) const;
    void paintMarker(QPainter& painter, const Chart& chart, std::int64_t step, const QColor& colour) const;
    void paintLegend(QPainter& painter, std::int64_t step) const;

    const PlotData& data_;
    QFontMetricsF metrics_;
    QRectF legend_;
    std::vector<Chart> charts_;
};

} // namespace topple
