#include "model/history/backfill.h"

#include "model/history/recording.h"

namespace topple {

void Backfill::start(const Timeline& timeline) {
    run_.reset();
    lastStep_ = timeline.empty() ? -1 : timeline.lastStep();
}

const Run* Backfill::next(const Timeline& timeline, const Stop& stop) {
    if (!isUnderWay() || timeline.empty() || timeline.firstStep() > lastStep_ || (run_ && run_->step() >= lastStep_)) {
        this->stop();
        return nullptr;
    }
    if (!run_ || run_->step() < timeline.firstStep()) {
        run_ = timeline.runNear(lastStep_ - Recording::kMaxSteps);
    } else if (const auto halt = timeline.replayStep(*run_, stop)) {
        if (!halt->requested)
            this->stop();
        return nullptr;
    }
    return &*run_;
}

} // namespace topple
