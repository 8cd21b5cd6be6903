#include "io/formats/base/plot_csv.h"

#include "io/formats/base/csv_cells.h"
#include "model/fields/probes.h"

#include <set>

namespace topple {

Bytes plotsAsCsv(std::span<const Plot> plots, const Scene& design, const Recording& recording, bool withGhost) {
    std::vector<Probe> probes;
    std::multiset<std::string> captions;
    for (const Plot& plot : plots) {
        for (const Probe& probe : {plot.against.value_or(plot), Probe(plot)}) {
            if (std::ranges::count(probes, probe) == 0) {
                probes.push_back(probe);
                captions.insert(describe(probe, design));
            }
        }
    }

    Bytes text = "Step,Time (s)";
    std::vector<std::pair<Series, ShownUnit>> columns;
    std::int64_t first = kMaxStep;
    std::int64_t last = 0;
    const auto addColumn = [&](const Probe& probe, TakeRole take) {
        Series series = recording.read(probe, 0, kMaxStep, take);
        if (take == TakeRole::Ghost && (!withGhost || series.values.empty()))
            return;
        const ShownUnit unit = shownUnitOf(probe, design);
        const std::string& symbol = unit.symbol;
        std::string caption = describe(probe, design);
        if (captions.count(caption) > 1)
            caption += fmt::format(" #{}", probe.item.id);
        text += ',' + textCell(caption + (take == TakeRole::Ghost ? ", last run" : "") +
                               (symbol.empty() ? "" : " (" + symbol + ')'));
        if (!series.values.empty()) {
            first = std::min(first, series.firstStep);
            last = std::max(last, series.lastStep());
        }
        columns.emplace_back(std::move(series), unit);
    };
    for (const Probe& probe : probes) {
        addColumn(probe, TakeRole::Present);
        addColumn(probe, TakeRole::Ghost);
    }
    text += '\n';

    for (std::int64_t step = first; step <= last;) {
        if (!std::ranges::all_of(columns, [step](const auto& column) { return std::isnan(column.first.at(step)); })) {
            text += fmt::format("{},{}", step, numberText(design.timeAt(step), 10));
            for (const auto& [series, unit] : columns)
                text += ',' + numberCell(float(series.at(step) * unit.scale));
            text += '\n';
        }
        // The two takes may lie any number of steps apart.
        std::int64_t next = last + 1;
        for (const auto& [series, unit] : columns) {
            if (!series.values.empty() && series.lastStep() > step)
                next = std::min(next, std::max(step + 1, series.firstStep));
        }
        step = next;
    }
    return text;
}

} // namespace topple
