#include "io/stream/codecs/plot_encoder.h"

#include "io/stream/codecs/wire_writer.h"

#include <span>

namespace topple {

namespace {

constexpr std::int64_t kPlotSamplesPerSecond = 30;
constexpr std::size_t kKeptPlotSamples = 300;

std::vector<float> recordedValues(const std::vector<Series>& recorded, std::span<const Probe> probes,
                                  std::int64_t step) {
    std::vector<float> values;
    for (const Probe& probe : probes) {
        const auto series = std::ranges::find(recorded, probe, &Series::probe);
        const bool known = series != recorded.end() && step >= series->firstStep &&
                           step - series->firstStep < std::ssize(series->values);
        values.push_back(known ? series->values[std::size_t(step - series->firstStep)]
                               : std::numeric_limits<float>::quiet_NaN());
    }
    return values;
}

} // namespace

QByteArray PlotEncoder::advance(const Frame& frame, const Recording& recording, bool jumped) {
    const Scene& scene = frame.world->scene;
    const auto probes = std::span(scene.view.plots).first(std::min(scene.view.plots.size(), kMaxPlots));
    const bool restarts =
        !std::ranges::equal(probes, probes_) || (jumped && !probes.empty()) || isNewestOutdated(frame, recording);
    if (restarts) {
        probes_.assign(probes.begin(), probes.end());
        samples_.clear();
    }

    std::size_t added = 0;
    if (!probes_.empty()) {
        const std::int64_t stride = (scene.world.stepsPerSecond + kPlotSamplesPerSecond - 1) / kPlotSamplesPerSecond;
        const std::int64_t oldest = (frame.step / stride - std::int64_t(kKeptPlotSamples) + 1) * stride;
        const std::int64_t first =
            std::max(oldest, samples_.empty() ? 0 : (samples_.back().step / stride + 1) * stride);
        const std::vector<Series> recorded = recording.read(std::min(first, frame.step), frame.step);
        const auto add = [&](std::int64_t step) {
            samples_.push_back({step, recordedValues(recorded, probes_, step)});
            ++added;
        };
        for (std::int64_t step = first; step <= frame.step; step += stride)
            add(step);
        if (!frame.running && samples_.back().step < frame.step) // In a pause, people compare figures.
            add(frame.step);
        while (samples_.size() > kKeptPlotSamples)
            samples_.pop_front();
        added = std::min(added, samples_.size());
    }
    return restarts || added > 0 ? section(restarts, added) : QByteArray();
}

bool PlotEncoder::isNewestOutdated(const Frame& frame, const Recording& recording) const {
    if (frame.running || samples_.empty() || samples_.back().step != frame.step)
        return false;
    const auto same = [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    return !std::ranges::equal(samples_.back().values,
                               recordedValues(recording.read(frame.step, frame.step), probes_, frame.step), same);
}

QByteArray PlotEncoder::section(bool replaces, std::size_t newestCount) const {
    WireWriter out;
    out.byte(replaces).byte(std::uint8_t(probes_.size()));
    std::int64_t lastStep = 0;
    for (std::size_t i = samples_.size() - newestCount; i < samples_.size(); ++i) {
        out.varint(std::uint64_t(samples_[i].step - lastStep));
        lastStep = samples_[i].step;
        for (const float value : samples_[i].values)
            out.real(value);
    }
    return out.bytes();
}

} // namespace topple
