#include "model/history/input_replay.h"

#include "model/edit/arrange/linked_copies.h"
#include "model/fields/controls.h"

#include <set>

namespace topple {
namespace {

/// What the control sets, as the scene stores it. Empty for a moving body's start, which has no effect mid-run.
std::optional<Value> storedValueOf(ControlId id, const Scene& scene) {
    const Control* control = scene.find<Control>(id);
    if (!control || control->property.empty())
        return control ? std::optional<Value>(control->value) : std::nullopt;
    const Field* field = fieldOf(*control, scene);
    if (!field || setsStart(*control, scene))
        return std::nullopt;
    if (field->isAutomatic && field->isAutomatic(scene, control->subject()))
        return Value();
    return field->read({scene, {.scene = {.world = scene.world}}, When::Start}, control->subject());
}

void storeValueOf(ControlId id, const Value& value, Draft& draft) {
    const Control* control = draft.scene.find<Control>(id);
    if (control && control->property.empty() && std::holds_alternative<float>(value))
        return draft.change(id, [&](Control& changed) { changed.value = std::get<float>(value); });
    const Field* field = control ? fieldOf(*control, draft.scene) : nullptr;
    if (field && field->declarationFor(draft.scene, control->subject())->refusal(value).empty())
        field->write(draft, control->subject(), value, When::Start);
}

bool setsTheSame(const Control& control, const Control* other) {
    return other && other->subject() == control.subject() && other->property == control.property;
}

/// The value to which the edit has moved the control, if it has.
std::optional<Value> moveBetween(const Scene& before, const Scene& after, const Control& control) {
    if (!setsTheSame(control, before.find<Control>(control.id)) ||
        !setsTheSame(control, after.find<Control>(control.id)))
        return std::nullopt;
    const std::optional<Value> old = storedValueOf(control.id, before);
    std::optional<Value> value = storedValueOf(control.id, after);
    if (!old || !value || old == value)
        return std::nullopt;
    // A control of many shapes reads the first, which can also be edited alone.
    Draft moved(after, nullptr);
    storeValueOf(control.id, *value, moved);
    return patchBetween(after, moved.scene).empty() ? value : std::nullopt;
}

} // namespace

bool movesSlider(const Scene& before, const Scene& after) {
    return std::ranges::any_of(ofKind<Control>(after), [&](const Control& control) {
        return control.type == ControlType::Slider && moveBetween(before, after, control);
    });
}

void InputReplay::queue(const Timeline& timeline, std::int64_t step, const Scene& designThen) {
    amounts_.clear();
    const auto inputs = timeline.inputsAfter(step);
    inputs_.insert(inputs_.begin(), inputs.begin(), inputs.end());

    const auto designs = timeline.designsAfter(step);
    std::deque<Move> moves;
    std::set<ControlId> tried;
    for (const Scene* before = &designThen; const auto& [when, after] : designs) {
        for (const Control& control : ofKind<Control>(*designs.back().second)) {
            if (std::optional<Value> value = moveBetween(*before, *after, control))
                moves.push_back({when, control.id, std::move(*value)});
            if (when == timeline.lastStep() && !moves.empty() && moves.back().step == when)
                tried.insert(moves.back().control);
        }
        before = after;
    }
    moves_.insert(moves_.begin(), moves.begin(), moves.end());
    values_.clear();
    for (const Move& move : moves_)
        values_.try_emplace(move.control);
    for (auto& [control, value] : values_) {
        if (const std::optional<Value> then = storedValueOf(control, designThen))
            value = *then;
        else
            tried.insert(control);
    }
    for (const ControlId control : tried)
        forget(control);
}

void InputReplay::play(const PlayThrough& actions) {
    *this = {};
    for (const PlayerAction& each : actions) { // A control of a body's start must be set before the run is built.
        const auto* move = std::get_if<ControlMove>(&each.action);
        move&& each.step == 0 ? hold(*move) : inputs_.push_back(each);
    }
}

void InputReplay::follow(const Scene& before, const Scene& after, std::int64_t step) {
    for (const Control& control : moves_.empty() && amounts_.empty() ? Table<Control>() : ofKind<Control>(before)) {
        if (!setsTheSame(control, after.find<Control>(control.id)) ||
            storedValueOf(control.id, before) != storedValueOf(control.id, after))
            forget(control.id);
    }
    const double factor = double(after.world.stepsPerSecond) / before.world.stepsPerSecond;
    if (factor == 1)
        return;
    const auto rescale = [&](std::int64_t& due) { due = step + std::llround(double(due - step) * factor); };
    for (PlayerAction& input : inputs_)
        rescale(input.step);
    for (Move& move : moves_)
        rescale(move.step);
}

std::optional<PlayerAction> InputReplay::nextInputDueBy(std::int64_t step) {
    if (inputs_.empty() || inputs_.front().step > step)
        return std::nullopt;
    PlayerAction input = std::move(inputs_.front());
    inputs_.pop_front();
    return input;
}

void InputReplay::forget(ControlId control) {
    std::erase_if(moves_, [control](const Move& move) { return move.control == control; });
    values_.erase(control);
    amounts_.erase(control);
}

bool InputReplay::moveControlsUntil(std::int64_t step) {
    const std::size_t count = moves_.size();
    for (; !moves_.empty() && moves_.front().step <= step; moves_.pop_front()) {
        const Move& move = moves_.front();
        if (std::ranges::find(moves_.begin() + 1, moves_.end(), move.control, &Move::control) == moves_.end())
            values_.erase(move.control);
        else
            values_[move.control] = move.value;
    }
    return moves_.size() < count;
}

void InputReplay::makeAllMovesDue() {
    for (Move& move : moves_)
        move.step = 0;
}

Scene InputReplay::appliedTo(const Scene& design) const {
    if (values_.empty() && amounts_.empty())
        return design;
    Draft draft(design, nullptr);
    for (const auto& [control, value] : values_)
        storeValueOf(control, value, draft);
    for (const auto& [control, amount] : amounts_)
        moveControl(draft, control, amount);
    updateLinkedCopies(draft);
    return problemsOf(draft.scene, patchBetween(design, draft.scene)).empty() ? draft.scene : design;
}

} // namespace topple
