#pragma once

#include "model/history/backfill.h"
#include "model/history/control_replay.h"
#include "model/history/journal.h"
#include "model/history/recording.h"
#include "model/history/timeline.h"
#include "model/history/trail_maker.h"

#include <unordered_map>

namespace topple {

inline constexpr std::size_t kDefaultMemoryCap = std::size_t{256} * 1024 * 1024;

/// For bodies that have just left the run.
QString lossNotice(std::span<const BodyId> bodies, const Scene& design);

/// Carries out the rules of time on one design: stepping, seeking, branching and Reset. Synchronous. A Stop may read
/// the player's state and ghost, which are those from before the step.
class Player {
public:
    explicit Player(SystemTypes systems = standardSystems()) : systems_(systems) {}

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
    std::optional<Halt> advance(const Stop& stop = {});
    /// Those of the last advance().
    std::span<const RunEvent> events() const { return run_ ? std::span(run_->events()) : std::span<const RunEvent>(); }
    /// The bodies that left the run in the last advance(), unless that was a replay.
    const std::vector<BodyId>& justLost() const { return justLost_; }
    /// Goes to where the step is at most a keyframe interval ahead, or a thinned-out gap; advance() does the rest.
    void approach(std::int64_t target);
    /// The target is kept within the run. False if it was stopped on the way.
    bool seek(std::int64_t target, const Stop& stop = {});

    const Scene& design() const { return design_; }
    std::int64_t step() const { return run_ ? run_->step() : 0; }
    std::int64_t firstStep() const { return timeline_.empty() ? step() : timeline_.firstStep(); }
    std::int64_t lastStep() const { return timeline_.empty() ? step() : timeline_.lastStep(); }
    /// Nothing will move until something is done.
    bool isAtRest() const {
        return run_ && step() == lastStep() && run_->isAtRest() && awaited_.empty() && controlReplay_.empty();
    }
    const Timeline& timeline() const { return timeline_; }
    const Recording& recording() const { return recording_; }
    const Journal& journal() const { return journal_; }

    /// The same object for as long as nothing changes.
    const std::shared_ptr<const WorldState>& state();
    /// The same with what only people need: the time, forces, trails and the arrows' scales.
    const std::shared_ptr<const WorldState>& shownState();
    /// Records one more step of the past of plots and tracers that were added later. False once there is none.
    bool fillIn(const Stop& stop = {});
    /// A player of its own with this one's history and ghost, to be taken anywhere in them.
    std::unique_ptr<Player> fork();
    /// To be saved with design().
    Moment moment() { return momentFor(design_); }
    /// To be saved with another design, as if the run had just been edited to that.
    Moment momentFor(const Scene& design);

    bool hasGhost() const { return !ghostTimeline_.empty(); }
    /// Brings the previous run one step nearer to this one's. False once it is there.
    bool advanceGhost(const Stop& stop = {});
    /// The previous run, as far as advanceGhost() has brought it; null if it never had this step.
    const std::shared_ptr<const WorldState>& ghost();

    void setContactsShown(bool shown);
    /// Whether contacts are among the events in a scene of any size. In a small one they are, while there is a history.
    void setContactsLogged(bool logged) { contactsLogged_ = logged; }
    /// Whether the inputs and the moves of controls that an edit in the past or a Reset would discard play on, until an
    /// input is made anew. A control that is set anew stays there.
    void setInputsReplayed(bool replayed);
    /// For the timeline and the ghost's together. One keyframe is always kept.
    void setMemoryCap(std::size_t bytes);
    /// For a run that nobody will rewind: one keyframe now and then is enough to go back to after a halt.
    void keepNoHistory();

private:
    Run& run();
    /// After a halt that has spoilt the run. It ends sooner if the way there halts too.
    void returnTo(std::int64_t lastGood);
    void beginTimeline();
    void startRun(std::optional<Run> next, const QByteArray& curves = {});
    void keepAsGhost();
    void branch(bool keepsInputs = false);
    /// Keeps those of the present run after that step, to be played again.
    void awaitInputsAfter(std::int64_t step);
    void forgetAwaited();
    /// Keeps what is awaited at its time in seconds, and leaves alone the controls that the edit has set.
    void adaptAwaited(const Scene& designBefore);
    void playControlsUntil(std::int64_t last);
    void letGoOfAll();
    bool logsContacts();
    /// If the run passed through this very moment, goes back there and so keeps its past.
    bool branchAt(const Moment& moment);
    /// Adds the motions that bring deleted bodies back where they vanished.
    Edit withReturns(Edit edit, const Patch& patch) const;
    void record(Edit edit);
    void record(const Input& input);
    void noteEvent();
    void noteChange();
    std::int64_t dueKeyframeInterval() const;
    void fitMemory();

    SystemTypes systems_;
    Scene design_;
    /// Empty at step 0 until needed, so that a run always begins from a fresh build.
    std::optional<Run> run_;
    Timeline timeline_;
    /// Where a body was at each step at which it was deleted, for undo to bring it back there.
    std::unordered_map<BodyId, std::map<std::int64_t, Motion>> vanished_;
    std::vector<BodyId> justLost_;
    MassCache startMasses_;
    Recording recording_;
    Journal journal_;
    std::deque<std::pair<std::int64_t, Input>> awaited_; ///< With their steps.
    ControlReplay controlReplay_;
    Table<Image> shownImages_;
    std::shared_ptr<const WorldState> state_;
    std::shared_ptr<const WorldState> shownState_;
    std::weak_ptr<const WorldState> shownStateIsOf_;
    std::int64_t shownStep_ = 0;
    std::array<Backfill, 2> backfills_; ///< By take, as are the trails.
    std::array<TrailMaker, 2> trails_{TrailMaker(Take::Present), TrailMaker(Take::Ghost)};

    Timeline ghostTimeline_;
    std::optional<Run> ghostRun_;
    std::shared_ptr<const WorldState> ghostState_;

    /// A capture costs a tenth or two of a step, and a seek replays up to this many.
    std::int64_t keyframeInterval_ = 20;
    bool contactsShown_ = false;
    bool contactsLogged_ = false;
    bool inputsReplayed_ = false;
    std::size_t memoryCap_ = kDefaultMemoryCap;
};

} // namespace topple
