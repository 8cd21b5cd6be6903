#pragma once

#include "model/history/timeline.h"

#include <map>

namespace topple {

/// The inputs and the moves of controls of an earlier take, queued to be played again in a new one. A move is an edit,
/// so the design has the last value of each control, and the run has the earlier values until all its moves are made.
class InputReplay {
public:
    /// Queues what was done after that step of the timeline, at which it had the given design, ahead of what is already
    /// queued. A move at the timeline's very end had no effect on the run, so it counts as a change to try, and stays.
    void queue(const Timeline& timeline, std::int64_t step, const Scene& designThen);
    /// Queues a play-through in place of all else. Its moves of controls leave the design as it is.
    void play(const PlayThrough& actions);
    /// Keeps the control at that amount in appliedTo().
    void hold(const ControlMove& move) { amounts_[move.control] = move.amount; }
    /// Follows an edit at that step. The queue keeps its times in seconds, and drops the moves of each control that
    /// the edit has set or changed.
    void follow(const Scene& before, const Scene& after, std::int64_t step);

    /// Removes the next input from the queue and returns it, if it is due by that step.
    std::optional<PlayerAction> nextInputDueBy(std::int64_t step);
    /// Returns whether there were any.
    bool dropInputs() { return !std::exchange(inputs_, {}).empty(); }
    /// Makes the moves that are due by that step, and returns whether there were any.
    bool moveControlsUntil(std::int64_t step);
    void makeAllMovesDue();

    bool hasInputs() const { return !inputs_.empty(); }
    bool empty() const { return inputs_.empty() && moves_.empty(); }
    /// The design with the values that its controls have at this point of the replay.
    Scene appliedTo(const Scene& design) const;

private:
    struct Move {
        std::int64_t step;
        ControlId control;
        Value value;
    };

    void forget(ControlId control);

    std::deque<PlayerAction> inputs_;
    std::map<ControlId, float> amounts_; ///< Where a play-through has put controls.
    std::deque<Move> moves_;
    std::map<ControlId, Value> values_; ///< The present value of each control that has moves to come.
};

/// Whether the edit has changed the value of a slider that acts on a run under way.
bool movesSlider(const Scene& before, const Scene& after);

} // namespace topple
