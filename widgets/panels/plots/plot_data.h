#pragma once

#include "model/workspace/workspace.h"

#include <QColor>

namespace topple {

/// A recorded quantity with what is needed to show it.
struct PlotAxis {
    QString label;
    Unit unit = Unit::None;
    Series present;
    Series ghost; ///< Empty unless the ghost is shown.

    const Series& of(TakeRole take) const { return take == TakeRole::Ghost ? ghost : present; }
};

struct PlotCurve : PlotAxis {
    std::optional<PlotAxis> against; ///< In place of time.
    QColor colour;
};

/// The design's plots over a range of steps.
struct PlotData {
    std::vector<PlotCurve> curves;
    std::int64_t firstStep = 0;
    std::int64_t lastStep = 1; ///< Above firstStep.
    std::int64_t playhead = 0;
    int stepsPerSecond = 60;

    /// That many seconds which hold the playhead, or with 0 the whole recording.
    static PlotData read(Workspace& workspace, int seconds);
    /// A line for each step at which something was recorded, in the units that people see.
    QByteArray csv() const;
};

} // namespace topple
