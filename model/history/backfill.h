#pragma once

#include "model/history/timeline.h"

namespace topple {

/// Goes through a timeline once more, a step at a time, for what has been added to a recording since.
class Backfill {
public:
    void start(const Timeline& timeline);
    void stop() { *this = {}; }
    bool isUnderWay() const { return lastStep_ >= 0; }
    /// For a timeline that has lost what follows that step.
    void endAt(std::int64_t step) { lastStep_ = std::min(lastStep_, step); }

    /// The run at the next step. Null if it is through, or was stopped within the step.
    const Run* next(const Timeline& timeline, const Stop& stop);

private:
    std::optional<Run> run_;
    std::int64_t lastStep_ = -1;
};

} // namespace topple
