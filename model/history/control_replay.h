#pragma once

#include "model/history/timeline.h"

#include <map>

namespace topple {

/// Plays the moves of controls again. A move is an edit, so the design has the last value of each control, and a run
/// that replays them has the earlier values in its place until their turn is over.
class ControlReplay {
public:
    /// Takes the moves after that step of the timeline, at which it had the given design, ahead of those that are still
    /// awaited. A move at its very end had no effect on the run, and so counts as a change to try.
    void await(const Timeline& timeline, std::int64_t step, const Scene& designThen);
    /// Forgets the moves of each control that the edit has set, or changed.
    void giveWayTo(const Scene& before, const Scene& after);
    /// Makes the moves that are due by that step, and returns whether there were any.
    bool playUntil(std::int64_t step);
    /// Calls change(step&) for each move that is awaited. It must keep their order.
    void reschedule(const std::function<void(std::int64_t&)>& change);

    bool empty() const { return moves_.empty(); }
    /// With the values that its controls have at this point of the replay.
    Scene appliedTo(const Scene& design) const;

private:
    struct Move {
        std::int64_t step;
        ControlId control;
        Value value;
    };

    void forget(ControlId control);

    std::deque<Move> moves_;
    std::map<ControlId, Value> values_; ///< Of the controls that have moves to come.
};

} // namespace topple
