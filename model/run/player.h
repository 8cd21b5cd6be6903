#pragma once

#include "model/run/recording.h"
#include "model/run/timeline.h"

#include <unordered_map>

namespace topple {

inline constexpr std::size_t kDefaultMemoryCap = std::size_t{256} * 1024 * 1024;

/// Carries out the rules of time on one design: stepping, seeking, branching and Reset. Synchronous.
class Player {
public:
    /// The design must be valid. Returns why the moment cannot be resumed exactly, or an empty string.
    QString open(const Scene& design, const std::optional<Moment>& moment = {});
    /// Starts a new run from the moment under the present design, with the same result as open().
    QString resumeFrom(const Moment& moment);
    /// Starts a new run from the design.
    void reset();

    /// In the past, this discards the future motion and keeps the design.
    void apply(const Edit& edit);
    /// In the past, taking hold of something branches too. Letting go belongs to the end of the run.
    void apply(const Input& input);

    /// Replays a step of history, or takes a new one. After a halt the player is where it was.
    std::optional<Halt> advance();
    /// Goes to where the step is at most a keyframe interval ahead, or a thinned-out gap; advance() does the rest.
    void approach(std::int64_t target);
    /// The target is kept within the run.
    void seek(std::int64_t target);

    const Scene& design() const { return design_; }
    std::int64_t step() const { return playhead_ ? playhead_->step : 0; }
    std::int64_t firstStep() const { return timeline_.empty() ? step() : timeline_.firstStep(); }
    std::int64_t lastStep() const { return timeline_.empty() ? step() : timeline_.lastStep(); }
    /// Nothing will move until something is done.
    bool isAtRest() const { return playhead_ && step() == lastStep() && playhead_->engine.isAtRest(); }
    const Timeline& timeline() const { return timeline_; }
    const Recording& recording() const { return recording_; }

    /// The same object for as long as nothing changes.
    const std::shared_ptr<const WorldState>& state();
    /// To be saved with design().
    Moment moment();
    std::optional<Halt> crowding();

    bool hasGhost() const { return !ghostTimeline_.empty(); }
    /// Brings the previous run one step nearer to this one's. False once it is there.
    bool advanceGhost();
    /// The previous run, as far as advanceGhost() has brought it; null if it never had this step.
    const std::shared_ptr<const WorldState>& ghost();

    void setContactsShown(bool shown);
    /// For the timeline and the ghost's together. One keyframe is always kept.
    void setMemoryCap(std::size_t bytes);
    /// For a run that nobody will rewind: one keyframe now and then is enough to go back to after a halt.
    void keepNoHistory();

private:
    Engine& engine();
    void beginTimeline();
    void startRun(std::optional<Playhead> playhead);
    void keepAsGhost();
    void branch();
    /// If the run passed through this very moment, goes back there and so keeps its past.
    bool branchAt(const Moment& moment);
    void record(Edit edit);
    void record(const Input& input);
    void noteChange();
    void fitMemory();

    Scene design_;
    /// Empty at step 0 until needed, so that a run always begins from a fresh build.
    std::optional<Playhead> playhead_;
    Timeline timeline_;
    std::unordered_map<BodyId, Motion> vanished_; ///< Where deleted bodies were, for undo to bring them back there.
    Recording recording_;
    std::shared_ptr<const WorldState> state_;

    Timeline ghostTimeline_;
    std::optional<Playhead> ghostPlayhead_;
    std::shared_ptr<const WorldState> ghostState_;

    /// A capture costs a tenth or two of a step, and a seek replays up to this many.
    std::int64_t keyframeInterval_ = 20;
    bool contactsShown_ = false;
    std::size_t memoryCap_ = kDefaultMemoryCap;
};

} // namespace topple
