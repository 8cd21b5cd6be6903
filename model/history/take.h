#pragma once

#include "model/core/bytes.h"
#include "model/history/journal.h"
#include "model/history/playback.h"
#include "model/history/recording.h"
#include "model/history/timeline.h"
#include "model/history/trail_maker.h"
#include "model/scene/bodies_by_name.h"

#include <unordered_map>

namespace topple {

/// One history of a design: its timeline, the run at its playhead, and its events, curves and trails. In place of a
/// timeline and a run it may show a recording. It knows no other take and no thread. A Stop may read its states, which
/// are those from before the step.
class Take {
public:
    /// What a step leaves in the history.
    struct StepOptions {
        std::int64_t keyframeInterval = 1;
        bool logsContacts = false;
        bool keepsEvents = true;
    };

    /// The function gives the scene that a run from step 0 is built from. It is asked only once that run is needed.
    Take(TakeRole role, SystemTypes systems, std::function<Scene()> sceneAtStart);

    /// Forgets everything, and shows this design from now on.
    void open(const Scene& design);
    /// Begins a new history with that run and the curves that were saved with it, or else at step 0.
    void restart(std::optional<Run> run = {}, const Bytes& savedCurves = {});
    /// Shows the recording from now on, with the playhead at that step.
    void showRecording(std::shared_ptr<const FrameLog> log, std::int64_t step);
    /// Keeps the playhead and the curves.
    void useCopyOfRecording(std::shared_ptr<const FrameLog> copy);
    /// Notes that the recording has a new last frame, and takes the playhead there if asked to.
    void noteNewFrame(bool follows);
    /// Takes on the other's design, timeline and curves, with this run at the playhead.
    void copyHistoryOf(const Take& other, std::optional<Run> run = {});
    /// Shows the plots, labels and other presentation of an edited design, at every step. The run is left alone.
    void follow(const Scene& design, const Patch& patch);

    /// Takes the first keyframe, unless there is one.
    void beginTimeline();
    /// These act on the run and join the timeline. The playhead must be at the last step.
    void record(Edit edit);
    void record(Input input);
    /// Adds an input at the last step while the playhead is before it.
    void recordAtEnd(const Input& input) { timeline_.add(input, 0); }
    /// Makes the playhead's step the last.
    void discardFuture();
    /// See Timeline::fitInto().
    void fitInto(std::size_t bytes) { timeline_.fitInto(bytes); }
    /// Gives up the timeline and the run, and keeps the curves.
    void discardTimeline();

    /// Replays a step of the timeline, or takes a new one. After a halt the playhead is where it was.
    std::optional<Halt> advance(const Stop& stop, const StepOptions& options);
    /// Jumps to the last keyframe that is not after the target, unless stepping on from the playhead is no longer.
    void approach(std::int64_t target);
    /// Makes one jump or one step towards the target, and records nothing. False once the playhead is there.
    bool replayTowards(std::int64_t target, const Stop& stop);
    /// Records one more past step of the curves that were added later. False once there is none.
    bool fillIn(const Stop& stop);
    /// Drops the cached states, and records the curves at the playhead anew.
    void noteChange();

    const Scene& design() const { return design_; }
    /// The run's enabled bodies of that name. The result lives until the next call.
    const std::set<BodyId>& bodiesNamed(const std::string& name) {
        return bodiesByName_.find(name, run().scene().bodies);
    }
    SystemTypes systems() const { return systems_; }
    std::int64_t step() const { return playback_ ? playback_->step() : run_ ? run_->step() : 0; }
    std::int64_t firstStep() const;
    std::int64_t lastStep() const;
    /// Whether it shows a recording. Then it has no run, and takes neither edits nor inputs.
    bool isRecorded() const { return playback_.has_value(); }
    bool hasHistory() const { return playback_ || !timeline_.empty(); }
    const std::shared_ptr<const std::vector<TimelineMarker>>& marks() {
        return playback_ ? playback_->marks() : timeline_.marks();
    }
    bool isInPast() const { return step() < lastStep(); }
    bool hasRun() const { return run_.has_value(); }
    bool isAtRest() const { return run_ && !isInPast() && run_->isAtRest(); }
    /// The run at the playhead. At step 0 the first call builds it.
    const Run& run();
    const Timeline& timeline() const { return timeline_; }
    std::shared_ptr<const Curves> curves() const { return curves_; }
    const Journal& journal() const { return journal_; }
    /// The events of the last advance().
    std::span<const RunEvent> events() const { return run_ ? std::span(run_->events()) : std::span<const RunEvent>(); }
    /// The bodies that left the run in the last advance(), unless that was a replay.
    const std::vector<BodyId>& justLost() const { return justLost_; }

    /// The state at the playhead. It is the same object for as long as nothing changes.
    const std::shared_ptr<const WorldState>& state();
    /// The state with what only people need: the time, trails and, unless this is the ghost, forces and arrow scales.
    const std::shared_ptr<const WorldState>& shownState();
    void setContactsShown(bool shown);
    /// The moment to save with that design, as if the run had just been edited to it and all inputs were let go.
    Moment momentFor(const Scene& design);

private:
    /// A second pass through the timeline, for curves that were added after their steps were taken.
    struct Backfill {
        std::int64_t lastStep = -1; ///< Negative while no pass is under way.
        std::optional<Run> run;
        std::int64_t nextFrame = 0; ///< In a recording.
    };

    void startBackfill();
    void recordCurvesOfFrame(std::int64_t step);
    /// Replaces a run that a halt has spoilt. The playhead ends up earlier if the replay halts too.
    void returnTo(std::int64_t lastGood);
    /// Adds the motions that bring deleted bodies back where they vanished.
    Edit withReturns(Edit edit, const Patch& patch) const;
    void addToTimeline(Action action, std::size_t bytes, const std::string& bodyName = {});
    void recordCurves();

    TakeRole role_;
    SystemTypes systems_;
    std::function<Scene()> sceneAtStart_;
    Scene design_; ///< The latest. The run has the design that was in force at the playhead.

    /// Empty at step 0 until needed, so that a run always begins from a fresh build.
    std::optional<Run> run_;
    Timeline timeline_;
    BodiesByName bodiesByName_;
    std::optional<Playback> playback_;
    /// Where a body was at each step at which it was deleted, for undo to bring it back there.
    std::unordered_map<BodyId, std::map<std::int64_t, Motion>> vanished_;
    std::vector<BodyId> justLost_;
    Journal journal_;
    std::shared_ptr<Curves> curves_ = std::make_shared<Curves>();
    Backfill backfill_;
    TrailMaker trails_;

    bool contactsShown_ = false;
    MassCache startMasses_;
    Table<Image> shownImages_;
    std::shared_ptr<const WorldState> state_;
    std::shared_ptr<const WorldState> shownState_;
    std::weak_ptr<const WorldState> shownStateIsOf_;
    std::int64_t shownStep_ = 0;
};

} // namespace topple
