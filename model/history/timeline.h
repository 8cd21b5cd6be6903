#pragma once

#include "model/history/frame.h"
#include "model/history/play_through.h"
#include "model/run/run.h"

#include <deque>

namespace topple {

/// What is done to a run at a step. A keyframe stands for many edits, and replaces the run.
using Action = std::variant<Edit, Input, Keyframe>;

struct Event {
    std::int64_t step = 0;
    std::shared_ptr<const Action> action;
    std::size_t bytes = 0; ///< The memory that only this event holds on to.
    std::string bodyName;  ///< See PlayerAction.
};

/// The history of one run: keyframes, and every edit and input between them. Copies share their memory.
class Timeline {
public:
    bool empty() const { return keyframes_.empty(); }
    /// These three need a timeline that is not empty.
    std::int64_t firstStep() const { return keyframes_.front()->step; }
    std::int64_t lastStep() const { return lastStep_; }
    const Keyframe& keyframeAtOrBefore(std::int64_t step) const;

    std::size_t bytes() const { return keyframeBytes_ + eventBytes_; }
    const std::shared_ptr<const std::vector<TimelineMarker>>& marks() const;

    /// Notes that the run has arrived at a new last step, and takes a keyframe if one is due.
    void reach(const Run& run, std::int64_t keyframeInterval);
    /// Adds an edit or an input at the last step.
    void add(Action action, std::size_t bytes, const std::string& bodyName = {});
    /// Keeps the run's state in place of the last step's events, once they take more memory than that.
    void foldLastEvents(const Run& run);
    /// Memory can be given up only as far as a keyframe.
    std::size_t bytesSinceKeyframe() const { return bytesSinceKeyframe_; }

    /// The run at the last keyframe that is not after the step, with the events of that step replayed.
    Run runNear(std::int64_t step) const;
    /// Whether stepping the run on reaches the step no later than starting from a keyframe would.
    bool leadsTo(const Run& run, std::int64_t target) const;
    /// Moves the run one step on within the timeline. A replay can halt although the first pass did not.
    std::optional<Halt> replayStep(Run& run, const Stop& stop = {}, bool logsContacts = false) const;
    /// The inputs of the steps after that one, in order.
    std::deque<PlayerAction> inputsAfter(std::int64_t step) const;
    /// The designs that the edits after that step led to, in order. They live as long as the timeline holds the edits.
    std::vector<std::pair<std::int64_t, const Scene*>> designsAfter(std::int64_t step) const;

    void discardAfter(std::int64_t step);
    /// Thins out keyframes, the older the more. If that is not enough, gives up the beginning of the run.
    void fitInto(std::size_t cap);

private:
    /// Does to the run what was done at its step.
    void replayEvents(Run& run) const;
    void append(Action action, std::size_t bytes, const std::string& bodyName = {});
    void eraseKeyframe(std::size_t index);
    void eraseEvents(const std::deque<Event>::const_iterator& first, const std::deque<Event>::const_iterator& last);
    std::deque<Event>::const_iterator firstEventFrom(std::int64_t step) const;

    std::vector<std::shared_ptr<const Keyframe>> keyframes_;
    std::deque<Event> events_;
    std::int64_t lastStep_ = 0;
    std::size_t keyframeBytes_ = 0;
    std::size_t eventBytes_ = 0;
    std::size_t bytesSinceKeyframe_ = 0;
    std::size_t unfoldedBytes_ = 0; ///< The memory of the last step's events.
    std::vector<TimelineMarker> marks_;
    mutable std::shared_ptr<const std::vector<TimelineMarker>> publishedMarks_;
};

} // namespace topple
