#include "io/stream/codecs/plot_encoder.h"

#include "io/stream/codecs/wire_writer.h"
#include "model/core/text.h"
#include "model/fields/probes.h"

#include <span>

namespace topple {

namespace {

constexpr std::int64_t kPlotSamplesPerSecond = 30;
constexpr std::size_t kKeptPlotSamples = 300;

std::span<const Plot> streamedPlotsOf(const Frame& frame) {
    const std::vector<Plot>& plots = frame.world->scene.view.plots;
    return std::span(plots).first(std::min(plots.size(), PlotEncoder::kMaxPlots));
}

} // namespace

std::vector<PlotEncoder::Column> PlotEncoder::columnsOf(const Frame& frame) {
    std::vector<Column> columns;
    for (const TakeRole take : {TakeRole::Present, TakeRole::Ghost}) {
        const auto plots = take == TakeRole::Present || frame.ghost ? streamedPlotsOf(frame) : std::span<const Plot>();
        for (const Plot& plot : plots)
            columns.emplace_back(Probe{plot.item, plot.key}, take);
        for (const Plot& plot : plots) {
            if (plot.against)
                columns.emplace_back(*plot.against, take);
        }
    }
    return columns;
}

void PlotEncoder::describe(JsonWriter& out, const Frame& frame) {
    const Scene& scene = frame.world->namingScene();
    const auto plots = streamedPlotsOf(frame);
    const std::vector<Color> colors = colorsOfPlots(scene);
    const auto writeAxis = [&](const Probe& probe) -> JsonWriter& {
        return out.beginObject()
            .field("label", firstCharacters(topple::describe(probe, scene), 200))
            .field("unit", symbolOf(unitOf(probe, scene)));
    };
    std::size_t column = plots.size();
    out.key("plots").beginArray();
    for (std::size_t i = 0; i < plots.size(); ++i) {
        writeAxis(plots[i]).field("color", colors[i].text());
        if (plots[i].against) {
            out.key("against");
            writeAxis(*plots[i].against).field("column", column++).end();
        }
        out.end();
    }
    out.end();
    if (frame.ghost && column > 0)
        out.field("ghostColumns", column);
}

Bytes PlotEncoder::figuresOf(const Frame& frame, const Recording& recording) {
    WireWriter out;
    out.varint(streamedPlotsOf(frame).size());
    for (const Plot& plot : streamedPlotsOf(frame))
        out.real(recording.read(plot, frame.step, frame.step).at(frame.step));
    return out.bytes();
}

Bytes PlotEncoder::advance(const Frame& frame, const Recording& recording, bool jumped) {
    const Scene& scene = frame.world->scene;
    std::vector<Column> columns = columnsOf(frame);
    const bool restarts = columns != columns_ || (jumped && !columns.empty()) || isOutdatedBy(recording);
    if (restarts) {
        columns_ = std::move(columns);
        revision_ = recording.revision();
        samples_.clear();
    }
    std::size_t added = 0;
    if (!columns_.empty()) {
        const std::int64_t stride = (scene.world.stepsPerSecond + kPlotSamplesPerSecond - 1) / kPlotSamplesPerSecond;
        const std::int64_t oldest = (frame.step / stride - std::int64_t(kKeptPlotSamples) + 1) * stride;
        const std::int64_t first =
            std::max(oldest, samples_.empty() ? 0 : (samples_.back().step / stride + 1) * stride);
        std::vector<Series> recorded;
        recorded.reserve(columns_.size());
        for (const auto& [probe, take] : columns_)
            recorded.push_back(recording.read(probe, std::min(first, frame.step), frame.step, take));
        const auto add = [&](std::int64_t step) {
            samples_.push_back({step, {}});
            for (const Series& series : recorded)
                samples_.back().values.push_back(series.at(step));
            ++added;
        };
        for (std::int64_t step = first; step <= frame.step; step += stride)
            add(step);
        // During a pause, the curve extends to the present step.
        if (!frame.running && samples_.back().step < frame.step)
            add(frame.step);
        while (samples_.size() > kKeptPlotSamples)
            samples_.pop_front();
        added = std::min(added, samples_.size());
    }
    return restarts || added > 0 ? section(restarts, added) : Bytes();
}

Bytes PlotEncoder::section(bool replaces, std::size_t newestCount) const {
    WireWriter out;
    out.byte(replaces).byte(std::uint8_t(columns_.size()));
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
