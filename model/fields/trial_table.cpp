#include "model/fields/trial_table.h"

#include "model/fields/formulas.h"

namespace topple {
namespace {

FormulaScope scopeAt(const WorldState& state, double time) {
    return {[shown = &state]() -> const WorldState& { return *shown; }, time};
}

/// A body also goes by its id, as in "#7".
std::set<std::string> namesOfHiddenItems(const Scene& scene) {
    std::set<std::string> names;
    for (const ItemRef item : scene.metadata.items()) {
        if (!scene.metadata.of(item).hidden)
            continue;
        names.insert(scene.nameOf(item));
        if (item.kind == ItemKind::Body)
            names.insert(fmt::format("#{}", item.id));
    }
    KindList<Gauge, Force>::forEach([&]<class Item>() {
        for (const Item& item : ofKind<Item>(scene)) {
            if (scene.hasFlag(item.id, &EditorMetadata::hidden))
                names.insert(item.name);
        }
    });
    names.erase("");
    return names;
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

std::string addTrialRows(Trials& trials, std::span<const TrialRow> rows) {
    std::string notice;
    for (const TrialRow& row : trials.columns.empty() ? std::span<const TrialRow>() : rows) {
        if (row.empty())
            notice = "no row was added, as a slider moved during this trial. Reset, and run it again";
        else if (trials.rows.size() == kMaxTrialRows)
            notice = fmt::format("the table of trials is full at {} rows", kMaxTrialRows);
        else if (row.size() == trials.columns.size())
            trials.rows.push_back(row);
    }
    return notice;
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
    if (trials.columns.empty() && !trials.range)
        return trials;
    const std::set<std::string> hidden = namesOfHiddenItems(scene);
    const auto isOfHidden = [&](const std::string& name) {
        bool found = hidden.contains(name);
        for (auto dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot + 1))
            found |= hidden.contains(name.substr(0, dot));
        return found;
    };
    for (std::size_t column = trials.columns.size(); column-- > 0;) {
        const std::string& text = trials.columns[column];
        const auto isInText = [&](const std::string& name) { return text.find(name + '.') != std::string::npos; };
        const auto parsed = Formula::parse(text);
        const auto* formula = std::get_if<Formula>(&parsed);
        if (!isOfHidden(text) &&
            !(formula ? std::ranges::any_of(formula->names(), isOfHidden) : std::ranges::any_of(hidden, isInText)))
            continue;
        if (column == trials.x || column == trials.y) // The chart moves on to another column.
            trials.fit = FitKind::None;
        removeTrialColumn(trials, column);
    }
    if (trials.range && hidden.contains(trials.range->control))
        trials.range.reset();
    return trials;
}

} // namespace topple
