#pragma once

#include "model/fields/shown_unit.h"
#include "model/workspace/workspace.h"

#include <QColor>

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

/// The design's plots over a range of steps.
struct PlotData {
    std::vector<PlotCurve> curves;
    std::int64_t firstStep = 0;
    std::int64_t lastStep = 1; ///< This is greater than firstStep.
    std::int64_t playhead = 0;
    int stepsPerSecond = 60;

    /// Reads that many seconds around the playhead, or the whole recording for 0.
    static PlotData read(Workspace& workspace, int seconds, bool forAudience = false);
};

} // namespace topple
