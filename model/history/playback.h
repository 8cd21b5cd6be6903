#pragma once

#include "model/history/frame.h"
#include "model/scene/state/frame_log.h"

namespace topple {

/// A playhead in a recording, which may grow and lose its beginning meanwhile.
class Playback {
public:
    explicit Playback(std::shared_ptr<const FrameLog> log) : log_(std::move(log)) {}

    const FrameLog& frames() const { return *log_; }
    std::int64_t step() const { return std::clamp(step_, log_->firstStep(), log_->lastStep()); }
    void seek(std::int64_t step) { step_ = std::clamp(step, log_->firstStep(), log_->lastStep()); }

    /// The frame's motions in the design, less the recorded bodies and the joints that the frame lacks.
    WorldState stateAt(std::int64_t step, const Scene& design);
    /// The same as a moment, from which a run can go on.
    Moment momentAt(std::int64_t step, const Scene& design);
    /// Marks the latest gaps.
    const std::shared_ptr<const std::vector<TimelineMarker>>& marks();

private:
    const Scene& presentPartOf(const Scene& design, const std::shared_ptr<const Roster>& roster);

    std::shared_ptr<const FrameLog> log_;
    std::int64_t step_ = 0;

    // The present part was made from this design and this roster.
    Scene design_;
    std::shared_ptr<const Roster> roster_;
    std::size_t recordedCount_ = 0;
    Scene present_;

    MassCache masses_;
    std::shared_ptr<const std::vector<TimelineMarker>> marks_ = std::make_shared<std::vector<TimelineMarker>>();
};

} // namespace topple
