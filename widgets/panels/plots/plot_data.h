#pragma once

#include "model/fields/shown_unit.h"
#include "model/workspace/workspace.h"
#include "widgets/panels/plots/axis_range.h"

#include <QColor>
#include <map>

namespace topple {

/// A recorded quantity with what is needed to show it.
struct PlotAxis {
    QString label;
    ShownUnit unit;
    Series present;
    Series ghost; ///< The series is empty unless the ghost is shown.

    const Series& of(TakeRole take) const { return take == TakeRole::Ghost ? ghost : present; }
};

struct PlotCurve : PlotAxis {
    std::optional<PlotAxis> against; ///< The quantity on the x axis, if that is not time.
    QColor colour;
};

struct StepSpan {
    std::int64_t first = 0;
    std::int64_t last = 1;
};

/// The design's plots over a range of steps.
struct PlotData {
    std::vector<PlotCurve> curves;
    std::int64_t firstStep = 0;
    std::int64_t lastStep = 1; ///< This is greater than firstStep.
    std::int64_t playhead = 0;
    int stepsPerSecond = 60;
    std::map<std::string, AxisRange> ranges; ///< By unit, for the charts that are not to fit their curves.
    std::optional<StepSpan> stretch;         ///< The part that is being measured.

    /// Reads that many seconds around the playhead, or the whole recording for 0, unless the steps are given.
    static PlotData read(Workspace& workspace, int seconds, bool forAudience = false,
                         std::optional<StepSpan> steps = {});
    /// A line for each curve, with its slope, area, mean, peak and period over the steps that were read.
    QStringList figures() const;
};

} // namespace topple
