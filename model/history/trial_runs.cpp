#include "model/history/trial_runs.h"

#include "model/edit/arrange/linked_copies.h"
#include "model/fields/controls.h"
#include "model/history/player.h"
#include "model/scene/validation.h"

namespace topple {
namespace {

constexpr int kUsualTrialSeconds = 10;
constexpr int kLongestTrialSeconds = 120;

/// Returns the row, or why there is none.
std::variant<TrialRow, std::string> runTrial(const Scene& design, const Stop& stop) {
    const bool hasCondition = !design.view.trials.when.empty();
    Player player;
    player.keepNoHistory();
    player.open(design);
    while (!stop() &&
           player.step() <
               std::int64_t(hasCondition ? kLongestTrialSeconds : kUsualTrialSeconds) * design.world.stepsPerSecond &&
           (hasCondition || !player.isAtRest())) {
        if (const std::optional<Halt> halt = player.advance(stop))
            return halt->reason;
        if (const std::vector<TrialRow> rows = player.takeTrialRows(); !rows.empty())
            return rows.front();
    }
    if (hasCondition)
        return fmt::format("\"{}\" did not come true in {} s", firstCharacters(design.view.trials.when, 60),
                           kLongestTrialSeconds);
    return trialRowAt(*player.state(), design.timeAt(player.step()));
}

} // namespace

RangeResult runTrialRange(const Scene& design, const std::function<bool(double)>& stop) {
    const TrialRange range = design.view.trials.range.value_or(TrialRange());
    const Table<Control>& controls = ofKind<Control>(design);
    if (std::ranges::count(controls, range.control, &Control::name) != 1)
        return {{}, fmt::format("the range needs one control named \"{}\"", firstCharacters(range.control, 40))};
    const Control& control = *std::ranges::find(controls, range.control, &Control::name);

    RangeResult result;
    int failures = 0;
    for (int i = 0; i < range.count; ++i) {
        const float value =
            control.nearestTo(float(range.from + (double(range.to) - range.from) * i / std::max(range.count - 1, 1)));
        Draft draft(design, nullptr);
        moveControl(draft, control.id, value);
        updateLinkedCopies(draft);
        const Problems problems =
            draft.refusal() ? Problems{*draft.refusal()} : problemsOf(draft.scene, patchBetween(design, draft.scene));
        const Stop isStopped = [&] { return stop(double(i) / range.count); };
        const auto outcome = problems.empty() ? runTrial(draft.scene, isStopped) : problems.front().text();
        if (isStopped())
            break;
        if (const auto* row = std::get_if<TrialRow>(&outcome))
            result.rows.push_back(*row);
        else if (++failures == 1)
            result.notice =
                fmt::format("with {} at {}, {}", range.control, numberText(value), std::get<std::string>(outcome));
    }
    if (failures > 1)
        result.notice += fmt::format(", and {} more runs gave no row", failures - 1);
    return result;
}

} // namespace topple
