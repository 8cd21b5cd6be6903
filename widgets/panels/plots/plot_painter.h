#pragma once

#include "widgets/panels/plots/plot_data.h"

#include <QFontMetricsF>
#include <QRectF>

class QPainter;

namespace topple {

/// Draws plots: a chart for each unit, side by side, and a legend that reads out their values.
class PlotPainter {
public:
    /// The data must outlive the painter.
    PlotPainter(const PlotData& data, const QRectF& area, const QFont& font);

    /// The legend gives the values at the cursor, or without one at the playhead.
    void paint(QPainter& painter, std::optional<std::int64_t> cursor) const;
    /// Empty outside the charts.
    std::optional<std::int64_t> stepAt(QPointF point) const;

private:
    struct Chart {
        Unit unit = Unit::None;
        QRectF frame;
        double low = 0; ///< In shown units.
        double high = 1;
    };

    void fitRange(Chart& chart) const;
    double xOf(const Chart& chart, double step) const;
    static double yOf(const Chart& chart, double shown);
    void paintAxes(QPainter& painter, const Chart& chart) const;
    void paintCurve(QPainter& painter, const Chart& chart, const PlotCurve& curve, std::int64_t from,
                    std::int64_t to) const;
    void paintMarker(QPainter& painter, const Chart& chart, std::int64_t step, const QColor& colour) const;
    void paintLegend(QPainter& painter, std::int64_t step) const;

    const PlotData& data_;
    QFontMetricsF metrics_;
    QRectF legend_;
    std::vector<Chart> charts_;
};

} // namespace topple
