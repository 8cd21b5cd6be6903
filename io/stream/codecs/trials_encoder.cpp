#include "io/stream/codecs/trials_encoder.h"

#include "io/formats/base/csv_cells.h"
#include "io/formats/topple/trials_json.h"
#include "model/fields/trial_table.h"

namespace topple {

Bytes trialsAsCsv(const WorldState& state) {
    Strings cells = trialHeadingsOf(state);
    std::ranges::transform(cells, cells.begin(), textCell);
    Bytes text = joined(cells, ",") + '\n';
    for (const TrialRow& row : state.scene.view.trials.rows) {
        std::ranges::transform(row, cells.begin(),
                               [](std::optional<double> cell) { return cell ? numberText(*cell, 10) : ""; });
        text += joined(cells, ",") + '\n';
    }
    return text;
}

void describeTrials(JsonWriter& out, const WorldState& state) {
    constexpr int kCurveSides = 32;
    const Trials& trials = state.scene.view.trials;
    if (trials.columns.empty())
        return;
    writeTrials(out.key("trials").beginObject(JsonWriter::Layout::Inline), trials);
    out.field("csv", trialsAsCsv(state)).key("headings").beginArray();
    for (const std::string& heading : trialHeadingsOf(state))
        out.value(heading);
    out.end();
    const std::vector<Sample> samples = trialSamplesOf(trials);
    const auto result = trials.fit == FitKind::None ? std::string() : Fit::of(trials.fit, samples);
    const auto* fit = std::get_if<Fit>(&result);
    out.field("fitText", fit ? fit->text() : std::get<std::string>(result)).key("curve").beginArray();
    for (int corner = 0; fit && corner <= kCurveSides; ++corner) {
        const auto [low, high] = std::ranges::minmax(samples, {}, &Sample::x);
        if (const double x = low.x + (high.x - low.x) * corner / kCurveSides; std::isfinite(fit->at(x)))
            out.beginArray().value(roundedToDigits(x, 6)).value(roundedToDigits(fit->at(x), 6)).end();
    }
    out.end().end();
}

} // namespace topple
