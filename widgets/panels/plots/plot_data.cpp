#include "widgets/panels/plots/plot_data.h"

#include "io/stream/audience_copy.h"
#include "model/fields/probes.h"
#include "model/workspace/qt_text.h"
#include "widgets/style/theme.h"

namespace topple {

PlotData PlotData::read(Workspace& workspace, int seconds, bool forAudience) {
    const Frame& frame = *workspace.frame();
    const Scene& design = workspace.design();
    PlotData data{.playhead = frame.step, .stepsPerSecond = design.world.stepsPerSecond};
    const std::int64_t end = std::max(frame.step, frame.lastStep);
    const std::int64_t span = seconds > 0 ? std::int64_t(seconds) * data.stepsPerSecond : Curves::kMaxSteps;
    // While the playhead is near the end, the range stays fixed, so that scrubbing moves the playhead and not the
    // curves.
    data.firstStep = std::max<std::int64_t>(0, seconds > 0 ? std::min(end - span, frame.step - span / 10) : end - span);
    data.lastStep = seconds > 0 ? data.firstStep + span : end;

    std::int64_t firstRecorded = data.lastStep;
    const auto axisOf = [&](const Probe& probe) {
        const Recording& recording = workspace.simulation().recording();
        PlotAxis axis{toQt(describe(probe, design)), shownUnitOf(probe, design),
                      recording.read(probe, data.firstStep, std::min(data.lastStep, end))};
        if (frame.ghost)
            axis.ghost = recording.read(probe, data.firstStep, data.lastStep, TakeRole::Ghost);
        if (!axis.present.values.empty())
            firstRecorded = std::min(firstRecorded, axis.present.firstStep);
        return axis;
    };
    const std::vector<Color> colors = colorsOfPlots(design);
    for (std::size_t index = 0; index < design.view.plots.size(); ++index) {
        if (const Plot& plot = design.view.plots[index]; !forAudience || isForAudience(plot, design)) {
            data.curves.push_back({axisOf(plot), plot.against ? std::optional(axisOf(*plot.against)) : std::nullopt,
                                   toQColor(colors[index])});
        }
    }
    if (seconds == 0) {
        data.firstStep = firstRecorded;
        data.lastStep = std::max(end, firstRecorded + data.stepsPerSecond);
    }
    return data;
}

} // namespace topple
