#include "model/history/timeline.h"

#include "model/edit/footprint.h"

#include <ranges>

namespace topple {
namespace {

constexpr std::size_t kMaxKeyframes = 4096;
/// Inputs this close together make one mark.
constexpr std::int64_t kMarkGap = 10;

std::size_t sizeOf(const Keyframe& keyframe) {
    return sizeof keyframe + keyframe.state.size();
}

} // namespace

const Keyframe& Timeline::keyframeAtOrBefore(std::int64_t step) const {
    const auto after = std::ranges::upper_bound(keyframes_, step, {}, &Keyframe::step);
    return after == keyframes_.begin() ? **after : **std::prev(after);
}

const std::shared_ptr<const std::vector<TimelineMarker>>& Timeline::marks() const {
    if (!publishedMarks_)
        publishedMarks_ = std::make_shared<const std::vector<TimelineMarker>>(marks_);
    return publishedMarks_;
}

void Timeline::reach(const Run& run, std::int64_t keyframeInterval) {
    lastStep_ = run.step();
    unfoldedBytes_ = 0;
    if (!empty() && (run.step() - keyframes_.back()->step < keyframeInterval || run.isAtRest()))
        return;
    keyframes_.push_back(std::make_shared<const Keyframe>(run.keyframe()));
    keyframeBytes_ += sizeOf(*keyframes_.back());
    bytesSinceKeyframe_ = 0;
}

void Timeline::add(Action action, std::size_t bytes, const std::string& bodyName) {
    const auto type =
        std::holds_alternative<Edit>(action) ? TimelineMarker::Type::Edited : TimelineMarker::Type::Handled;
    if (!marks_.empty() && marks_.back().type == type && lastStep_ - marks_.back().last <= kMarkGap)
        marks_.back().last = lastStep_;
    else
        marks_.push_back({type, lastStep_, lastStep_});
    publishedMarks_.reset();
    append(std::move(action), bytes, bodyName);
    unfoldedBytes_ += events_.back().bytes;
}

void Timeline::append(Action action, std::size_t bytes, const std::string& bodyName) {
    bytes += sizeof(Event) + sizeof(Action);
    events_.push_back({lastStep_, std::make_shared<const Action>(std::move(action)), bytes, bodyName});
    eventBytes_ += bytes;
    bytesSinceKeyframe_ += bytes;
}

void Timeline::foldLastEvents(const Run& run) {
    constexpr std::size_t kLeastWorthFolding = std::size_t{1} << 20;
    const Keyframe& before = *keyframes_.back();
    if (unfoldedBytes_ < kLeastWorthFolding + 2 * sizeOf(before))
        return;
    // The keyframe holds their effect, but the step's last inputs stay to be played again in another run.
    constexpr std::ptrdiff_t kMostKeptInputs = 100;
    const auto inputs = inputsAfter(lastStep_ - 1);
    eraseEvents(firstEventFrom(lastStep_), events_.end());
    for (auto input = inputs.end() - std::min(kMostKeptInputs, std::ssize(inputs)); input != inputs.end(); ++input)
        append(std::get<Input>(input->action), 0, input->bodyName);
    Keyframe folded = run.keyframe();
    const std::size_t bytes = sizeOf(folded) + footprintOf(before.scene, folded.scene);
    append(std::move(folded), bytes);
    unfoldedBytes_ = 0;
}

std::deque<Event>::const_iterator Timeline::firstEventFrom(std::int64_t step) const {
    return std::ranges::lower_bound(events_, step, {}, &Event::step);
}

void Timeline::replayEvents(Run& run) const {
    const std::int64_t step = run.step();
    for (auto event = firstEventFrom(step); event != events_.end() && event->step == step; ++event) {
        const auto act = [&]<class Kind>(const Kind& action) {
            if constexpr (std::is_same_v<Kind, Keyframe>)
                run = Run(action);
            else
                run.apply(action);
        };
        std::visit(act, *event->action);
    }
}

std::deque<PlayerAction> Timeline::inputsAfter(std::int64_t step) const {
    std::deque<PlayerAction> inputs;
    for (auto event = firstEventFrom(step + 1); event != events_.end(); ++event) {
        if (const auto* input = std::get_if<Input>(event->action.get()))
            inputs.push_back({event->step, *input, event->bodyName});
    }
    return inputs;
}

std::vector<std::pair<std::int64_t, const Scene*>> Timeline::designsAfter(std::int64_t step) const {
    std::vector<std::pair<std::int64_t, const Scene*>> designs;
    for (auto event = firstEventFrom(step + 1); event != events_.end(); ++event) {
        if (const auto* edit = std::get_if<Edit>(event->action.get()))
            designs.emplace_back(event->step, &edit->design);
        else if (const auto* folded = std::get_if<Keyframe>(event->action.get()))
            designs.emplace_back(event->step, &folded->scene);
    }
    return designs;
}

void Timeline::discardAfter(std::int64_t step) {
    lastStep_ = step;
    while (keyframes_.back()->step > step)
        eraseKeyframe(keyframes_.size() - 1);
    eraseEvents(firstEventFrom(step + 1), events_.end());
    bytesSinceKeyframe_ = eventBytes_; // At most.
    std::erase_if(marks_, [&](const TimelineMarker& mark) { return mark.first > step; });
    if (!marks_.empty())
        marks_.back().last = std::min(marks_.back().last, step);
    publishedMarks_.reset();
}

void Timeline::fitInto(std::size_t cap) {
    while (keyframes_.size() > 1 && (bytes() > cap || keyframes_.size() > kMaxKeyframes)) {
        if (keyframes_.size() == 2 || eventBytes_ > cap / 2) {
            eraseKeyframe(0);
            eraseEvents(events_.begin(), firstEventFrom(firstStep()));
            std::erase_if(marks_, [&](const TimelineMarker& mark) { return mark.last < firstStep(); });
            publishedMarks_.reset();
            continue;
        }
        // The keyframe that goes is the one whose loss leaves the smallest gap for its age.
        const auto loss = [&](std::size_t i) {
            return double(keyframes_[i + 1]->step - keyframes_[i - 1]->step) / double(lastStep_ - keyframes_[i]->step);
        };
        eraseKeyframe(std::ranges::min(std::views::iota(std::size_t{1}, keyframes_.size() - 1), {}, loss));
    }
}

void Timeline::eraseKeyframe(std::size_t index) {
    keyframeBytes_ -= sizeOf(*keyframes_[index]);
    keyframes_.erase(keyframes_.begin() + std::ptrdiff_t(index));
}

void Timeline::eraseEvents(const std::deque<Event>::const_iterator& first,
                           const std::deque<Event>::const_iterator& last) {
    for (auto event = first; event != last; ++event)
        eventBytes_ -= event->bytes;
    events_.erase(first, last);
}

Run Timeline::runNear(std::int64_t step) const {
    Run run(keyframeAtOrBefore(step));
    replayEvents(run);
    return run;
}

bool Timeline::leadsTo(const Run& run, std::int64_t target) const {
    return run.step() <= target && run.step() >= keyframeAtOrBefore(target).step;
}

std::optional<Halt> Timeline::replayStep(Run& run, const Stop& stop, bool logsContacts) const {
    std::optional<Halt> halt = run.advance(stop, logsContacts);
    if (!halt)
        replayEvents(run);
    return halt;
}

} // namespace topple
