#pragma once

#include "model/core/bytes.h"
#include "model/fields/trial_table.h"
#include "model/history/frame.h"
#include "model/history/input_replay.h"
#include "model/history/take.h"
#include "model/systems/standard_systems.h"

namespace topple {

inline constexpr std::size_t kDefaultMemoryCap = std::size_t{256} * 1024 * 1024;

/// The message for bodies that have just left the run.
std::string lossNotice(std::span<const BodyId> bodies, const Scene& design);

/// Holds the present take of a design and the ghost, which is the take before it. It decides when an edit, an input or
/// a Reset begins a new take, and shares the memory between the two. It knows no thread.
class Player {
public:
    explicit Player(SystemTypes systems = standardSystems());
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;

    /// The design must be valid. Returns why the moment cannot be resumed exactly, or an empty string.
    std::string open(const Scene& design, const std::optional<Moment>& moment = {},
                     const std::shared_ptr<const FrameLog>& recording = {});
    /// Starts a new take from the moment under the present design, with the same result as open().
    std::string resumeFrom(const Moment& moment);
    /// Starts a new take from the design, or returns to the first frame of the recording.
    void reset();

    // A player that was opened with a recording shows its frames, until a motion is edited, an input is made or a
    // step is taken beyond the last frame. Then it simulates on from the playhead, and the recording is the ghost.

    /// Null if there is no recording.
    const FrameLog* recordedFrames() const { return log_.get(); }
    /// Adds to the recording. If asked to, a playhead at the last frame goes on to the new one.
    void addFrame(RecordedFramePtr frame, bool follows);
    void showRecording(std::int64_t step);
    /// Does nothing unless the present take shows the recording.
    void simulateOn();

    /// In the past, an edit discards the future motion and keeps the design.
    void apply(const Edit& edit);
    /// In the past, taking hold of something branches too. Letting go belongs to the end of the take.
    void apply(const Input& input);

    /// Does each action when the run comes to its step, until a Reset or an input that is made anew. None may be
    /// before the present step.
    void play(const PlayThrough& actions);

    /// Replays a step of history, or takes a new one. After a halt the player is where it was.
    std::optional<Halt> advance(const Stop& stop = {});
    /// The rows that new steps have added to the table of trials since the last call, by its condition.
    std::vector<TrialRow> takeTrialRows() { return std::exchange(trialRows_, {}); }
    /// Returns the frame of the present step, once the curves are filled in and the ghost has caught up.
    Frame completeFrame(bool withGhost);
    /// The target is kept within the take. False if the seek was stopped on the way.
    bool seek(std::int64_t target, const Stop& stop = {});
    /// Brings the ghost one step nearer to the present's step. False once it is there.
    bool advanceGhost(const Stop& stop = {});
    /// Records one more past step of plots and tracers that were added later. False once there is none.
    bool fillIn(const Stop& stop = {}) { return present_.fillIn(stop) || ghost_.fillIn(stop); }
    /// A separate player with copies of both takes, which can seek in them without disturbing this one.
    std::unique_ptr<Player> fork();

    Take& present() { return present_; }
    const Take& present() const { return present_; }
    /// The ghost's state, as far as advanceGhost() has brought it. Null if the ghost never had the present's step.
    std::shared_ptr<const WorldState> ghost();
    const Recording& recording() const { return recording_; }
    /// Whether nothing will move until something is done.
    bool isAtRest() const { return present_.isAtRest() && replay_.empty(); }

    // These are short for what is most often asked of the present take.
    const Scene& design() const { return present_.design(); }
    std::int64_t step() const { return present_.step(); }
    std::int64_t lastStep() const { return present_.lastStep(); }
    const std::shared_ptr<const WorldState>& state() { return present_.state(); }
    const std::shared_ptr<const WorldState>& shownState() { return present_.shownState(); }
    /// The design with the controls where a replay has put them, and the moment that goes with it.
    SceneFile sceneAsItRuns();
    Moment moment() { return present_.momentFor(design()); }

    /// Whether contacts are among the events in a scene of any size. A small scene with a history always logs them.
    void setContactsLogged(bool logged) { contactsLogged_ = logged; }
    /// Whether the inputs and the moves of controls that an edit in the past or a Reset would discard play on, until an
    /// input is made anew. A control that is set anew stays there.
    void setInputsReplayed(bool replayed);
    /// The cap is for the timelines of both takes together. One keyframe is always kept.
    void setMemoryCap(std::size_t bytes);
    /// For a run that nobody will rewind: one keyframe now and then is enough to go back to after a halt.
    void keepNoHistory();

private:
    void startTake(std::optional<Run> run = {}, const Bytes& savedCurves = {});
    void keepAsGhost();
    /// Discards the future of the playhead, after making the whole take the ghost.
    void branch(bool replaysInputs = false);
    /// Branches at the moment if the present take passed through exactly that, and so keeps its past.
    bool branchAt(const Moment& moment);
    void record(const auto& editOrInput);
    void replayControlsUntil(std::int64_t last);
    std::optional<Halt> perform(PlayerAction action);
    void letGoOfAll();
    std::int64_t dueKeyframeInterval() const;
    void fitMemory();

    InputReplay replay_;
    std::vector<TrialRow> trialRows_;
    bool isTrialVoid_ = false; ///< A slider has moved while bodies did, so the next row would not fit its settings.
    std::shared_ptr<FrameLog> log_;
    Take present_;
    Take ghost_;
    Recording recording_{present_.curves(), ghost_.curves()};

    /// A capture costs a tenth or two of a step, and a seek replays up to this many steps.
    std::int64_t keyframeInterval_ = 20;
    /// The present take has branched and has taken no step since, so it must not replace the ghost, which goes further.
    bool isPartOfGhost_ = false;
    bool contactsLogged_ = false;
    bool inputsReplayed_ = false;
    std::size_t memoryCap_ = kDefaultMemoryCap;
};

} // namespace topple
