#include "model/history/play_through.h"

#include "model/edit/arrange/linked_copies.h"
#include "model/fields/controls.h"
#include "model/history/timeline.h"

#include <set>

namespace topple {

RecordedPlay recordedPlayOf(const Timeline& timeline) {
    if (timeline.empty())
        return {};
    const auto inputs = timeline.inputsAfter(-1);
    RecordedPlay play{{inputs.begin(), inputs.end()}, timeline.firstStep(), timeline.lastStep()};
    std::set<ControlId> moved;
    for (const Scene* before = &timeline.keyframeAtOrBefore(0).scene;
         const auto& [step, after] : timeline.designsAfter(-1)) {
        Draft replayed(*before, nullptr);
        bool isMove = false;
        for (const Control& control : ofKind<Control>(*after)) {
            const Control* old = before->find<Control>(control.id);
            const float from = old ? valueOf(*old, {.scene = *before}).value_or(NAN) : NAN;
            const float to = valueOf(control, {.scene = *after}).value_or(NAN);
            if (!std::islessgreater(from, to))
                continue;
            if (moved.insert(control.id).second) // The design may be saved with the last value.
                play.actions.insert(play.actions.begin(), {play.firstStep, ControlMove{control.id, from}});
            play.actions.push_back({step, ControlMove{control.id, to}});
            moveControl(replayed, control.id, to);
            isMove = true;
        }
        updateLinkedCopies(replayed);
        bool isAsReplayed = replayed.scene.world == after->world;
        const Patch rest = patchBetween(replayed.scene, *after);
        Kinds::forEach([&]<class Item>() {
            for (const Change<Item>& change : ofKind<Item>(rest))
                isAsReplayed &= change.before && change.after && *change.before == *change.after;
        });
        play.editCount += isMove && isAsReplayed ? 0 : 1;
        before = after;
    }
    std::ranges::stable_sort(play.actions, {}, &PlayerAction::step);
    return play;
}

PlayThrough playThroughFrom(std::int64_t step, const PlayThrough& actions) {
    const auto later = std::ranges::lower_bound(actions, step, {}, &PlayerAction::step);
    std::map<std::string, PlayThrough> keys;
    std::map<std::uint32_t, PlayThrough> grabs; // Each holds a grab, and then its last drag.
    std::map<std::uint32_t, PlayThrough> pointers;
    for (PlayerAction each : std::span(actions.begin(), later)) {
        each.step = step;
        const Input* input = std::get_if<Input>(&each.action);
        if (const auto* key = std::get_if<KeyChange>(input))
            keys[key->key].assign(key->down ? 1 : 0, each);
        else if (const auto* pointer = std::get_if<PointerChange>(input))
            pointers[pointer->hand].assign(pointer->type == PointerChange::Type::Up ? 0 : 1, each);
        else if (const auto* grab = std::get_if<Grab>(input))
            grabs[grab->hand] = {each};
        else if (const auto* drag = std::get_if<Drag>(input); drag && grabs.contains(drag->hand))
            grabs[drag->hand] = {grabs[drag->hand].front(), each};
        else if (const auto* release = std::get_if<Release>(input))
            grabs.erase(release->hand);
    }
    PlayThrough rest;
    const auto pressAgain = [&rest](const auto& held) {
        for (const auto& entry : held)
            rest.insert(rest.end(), entry.second.begin(), entry.second.end());
    };
    pressAgain(keys);
    pressAgain(pointers);
    pressAgain(grabs);
    rest.insert(rest.end(), later, actions.end());
    return rest;
}

} // namespace topple
