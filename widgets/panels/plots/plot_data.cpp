#include "widgets/panels/plots/plot_data.h"

#include "io/stream/audience_copy.h"
#include "io/tr.h"
#include "model/core/text.h"
#include "model/fields/probes.h"
#include "model/fields/statistics.h"
#include "model/workspace/qt_text.h"
#include "widgets/style/theme.h"

namespace topple {

PlotData PlotData::read(Workspace& workspace, int seconds, bool forAudience, std::optional<StepSpan> steps) {
    const Frame& frame = *workspace.frame();
    const Scene& design = workspace.design();
    PlotData data{.playhead = frame.step, .stepsPerSecond = design.world.stepsPerSecond};
    const std::int64_t end = std::max(frame.step, frame.lastStep);
    const std::int64_t span = seconds > 0 ? std::int64_t(seconds) * data.stepsPerSecond : Curves::kMaxSteps;
    // While the playhead is near the end, the range stays fixed, so that scrubbing moves the playhead and not the
    // curves.
    data.firstStep = std::max<std::int64_t>(0, seconds > 0 ? std::min(end - span, frame.step - span / 10) : end - span);
    data.lastStep = seconds > 0 ? data.firstStep + span : end;

    if (steps)
        std::tie(data.firstStep, data.lastStep) = std::pair(steps->first, steps->last);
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
    if (seconds == 0 && !steps) {
        data.firstStep = firstRecorded;
        data.lastStep = std::max(end, firstRecorded + data.stepsPerSecond);
    }
    return data;
}

QStringList PlotData::figures() const {
    QStringList lines;
    for (const PlotCurve& curve : curves) {
        std::vector<Sample> samples;
        for (std::int64_t step = firstStep; step <= lastStep; ++step) {
            const Sample sample{curve.against ? curve.against->present.at(step) * curve.against->unit.scale
                                              : double(step) / stepsPerSecond,
                                curve.present.at(step) * curve.unit.scale};
            if (std::isfinite(sample.x + sample.y))
                samples.push_back(sample);
        }
        if (samples.size() < 2)
            continue;
        const StretchFigures found(samples);
        const QString up = toQt(curve.unit.symbol);
        const QString across = curve.against ? toQt(curve.against->unit.symbol) : "s";
        QStringList parts;
        const auto add = [&](const QString& name, double value, const QString& unit) {
            if (std::isfinite(value))
                parts << QString("%1 %2 %3")
                             .arg(name, toQt(numberText(std::abs(value) < 1e-12 * std::abs(found.peak) ? 0 : value, 4)),
                                  unit)
                             .trimmed();
        };
        add(tr("slope"), found.slope, across.isEmpty() ? up : tr("%1 per %2").arg(up, across).trimmed());
        add(tr("area"), found.area, up.isEmpty() || across.isEmpty() ? up + across : up + " × " + across);
        if (!curve.against) {
            add(tr("mean"), found.mean, up);
            add(tr("peak"), found.peak, up);
            add(tr("period"), found.period, across);
        }
        lines << curve.label + ": " + parts.join(", ");
    }
    return lines;
}

} // namespace topple
