#include "widgets/panels/plots/plot_data.h"

#include "io/formats/base/csv.h"
#include "model/fields/probes.h"
#include "widgets/panels/values/number_text.h"

namespace topple {
namespace {

constexpr std::array<QRgb, 8> kCurveColours{0x3B82D6, 0xE8872B, 0x2FA36B, 0xDB5450,
                                            0x9470D8, 0x1FA6B0, 0xD468A8, 0xB59A1C};

} // namespace

float PlotCurve::at(std::int64_t step) const {
    const std::int64_t index = step - series.firstStep;
    return index >= 0 && index < std::ssize(series.values) ? series.values[std::size_t(index)]
                                                           : std::numeric_limits<float>::quiet_NaN();
}

PlotData PlotData::read(Workspace& workspace, int seconds) {
    const Frame& frame = *workspace.frame();
    const Scene& design = workspace.design();
    PlotData data{.playhead = frame.step, .stepsPerSecond = design.world.stepsPerSecond};
    const std::int64_t end = std::max(frame.step, frame.lastStep);
    const std::int64_t span = seconds > 0 ? std::int64_t(seconds) * data.stepsPerSecond : Recording::kMaxSteps;
    // While the playhead is near the end the window rests, so that scrubbing moves the playhead and not the curves.
    data.firstStep = std::max<std::int64_t>(0, seconds > 0 ? std::min(end - span, frame.step - span / 10) : end - span);
    data.lastStep = seconds > 0 ? data.firstStep + span : end;

    std::vector<Series> recorded =
        workspace.simulation().recording().read(data.firstStep, std::min(data.lastStep, end));
    std::int64_t firstRecorded = data.lastStep;
    for (const Probe& probe : design.view.plots) {
        PlotCurve curve{{probe},
                        describe(probe, design),
                        unitOf(probe, design),
                        QColor(kCurveColours[data.curves.size() % kCurveColours.size()])};
        if (const auto found = std::ranges::find(recorded, probe, &Series::probe);
            found != recorded.end() && !found->values.empty()) {
            curve.series.firstStep = found->firstStep;
            curve.series.values = std::exchange(found->values, {});
            firstRecorded = std::min(firstRecorded, found->firstStep);
        }
        data.curves.push_back(std::move(curve));
    }
    if (seconds == 0) {
        data.firstStep = firstRecorded;
        data.lastStep = std::max(end, firstRecorded + data.stepsPerSecond);
    }
    return data;
}

QByteArray PlotData::csv() const {
    QByteArray text = csvText(QObject::tr("Step")) + ',' + csvText(QObject::tr("Time (s)"));
    for (const PlotCurve& curve : curves)
        text += ',' + csvText(labelWithSymbol(curve.label, shownSymbol(curve.unit)));
    text += '\n';
    for (std::int64_t step = firstStep; step <= lastStep; ++step) {
        if (std::ranges::all_of(curves, [step](const PlotCurve& curve) { return std::isnan(curve.at(step)); }))
            continue;
        text += QByteArray::number(qlonglong(step)) + ',' + QByteArray::number(double(step) / stepsPerSecond, 'g', 10);
        for (const PlotCurve& curve : curves) {
            const float value = curve.at(step);
            text += ',' + (std::isnan(value) ? QByteArray() : csvNumber(float(value * shownScale(curve.unit))));
        }
        text += '\n';
    }
    return text;
}

} // namespace topple
