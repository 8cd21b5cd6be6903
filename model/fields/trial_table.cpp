#include "model/fields/trial_table.h"

#include "model/fields/formulas.h"

namespace topple {
namespace {

FormulaScope scopeAt(const WorldState& state, double time) {
    return {[shown = &state]() -> const WorldState& { return *shown; }, time};
}

} // namespace

std::string whyNoTrialColumn(const std::string& text, const WorldState& state) {
    FormulaScope scope = scopeAt(state, 0);
    const auto value = std::holds_alternative<NamedValue>(scope.find(text)) ? 0.0 : scope.valueOf(text);
    return std::holds_alternative<double>(value) ? std::string() : std::get<std::string>(value);
}

TrialRow trialRowAt(const WorldState& state, double time) {
    FormulaScope scope = scopeAt(state, time);
    TrialRow row;
    for (const std::string& column : state.scene.view.trials.columns) {
        const auto found = scope.find(column);
        const auto* named = std::get_if<NamedValue>(&found);
        const auto value = named ? scope.read(*named) * shownScale(named->unitIn(state.scene)) : scope.valueOf(column);
        const auto* number = std::get_if<double>(&value);
        row.push_back(number && std::abs(*number) < 1e30 ? std::optional(roundedToDigits(*number, 6)) : std::nullopt);
    }
    return row;
}

bool isTrialDue(const WorldState& state, double time) {
    const auto value = scopeAt(state, time).valueOf(state.scene.view.trials.when);
    return std::holds_alternative<double>(value) && std::abs(std::get<double>(value)) > 0;
}

bool addTrialRows(Trials& trials, std::span<const TrialRow> rows) {
    const std::size_t wanted = trials.rows.size() + rows.size();
    for (const TrialRow& row : rows) {
        if (!row.empty() && row.size() == trials.columns.size() && trials.rows.size() < kMaxTrialRows)
            trials.rows.push_back(row);
    }
    return trials.rows.size() == wanted;
}

void removeTrialColumn(Trials& trials, std::size_t column) {
    trials.columns.erase(trials.columns.begin() + std::ptrdiff_t(column));
    for (TrialRow& row : trials.rows)
        row.erase(row.begin() + std::ptrdiff_t(column));
    for (std::size_t* axis : {&trials.x, &trials.y})
        *axis -= *axis > column || (*axis > 0 && *axis == trials.columns.size()) ? 1 : 0;
    if (trials.columns.empty())
        trials = {.when = trials.when, .range = trials.range};
}

Strings trialHeadingsOf(const WorldState& state) {
    FormulaScope scope = scopeAt(state, 0);
    Strings headings;
    for (const std::string& column : state.scene.view.trials.columns) {
        const auto found = scope.find(column);
        const std::string symbol = std::holds_alternative<NamedValue>(found)
                                       ? shownSymbol(std::get<NamedValue>(found).unitIn(state.scene))
                                       : "";
        headings.push_back(symbol.empty() ? column : fmt::format("{} ({})", column, symbol));
    }
    return headings;
}

std::vector<Sample> trialSamplesOf(const Trials& trials) {
    std::vector<Sample> samples;
    for (const TrialRow& row : trials.rows) {
        if (std::max(trials.x, trials.y) < row.size() && row[trials.x] && row[trials.y])
            samples.push_back({*row[trials.x], *row[trials.y]});
    }
    return samples;
}

Trials trialsForAudience(const Scene& scene) {
    Trials trials = scene.view.trials;
    for (const ItemRef item : trials.columns.empty() ? ItemRefs() : scene.metadata.items()) {
        const std::string name = scene.metadata.of(item).hidden ? scene.nameOf(item) : std::string();
        const auto namesIt = [&](const std::string& text) {
            return !name.empty() && (text == name || text.find(name + '.') != std::string::npos);
        };
        for (std::size_t column = trials.columns.size(); column-- > 0;) {
            if (namesIt(trials.columns[column]))
                removeTrialColumn(trials, column);
        }
    }
    return trials;
}

} // namespace topple
