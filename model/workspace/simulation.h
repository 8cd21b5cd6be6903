#pragma once

#include "model/edit/edit.h"
#include "model/fields/trial_table.h"
#include "model/history/frame.h"
#include "model/history/journal.h"
#include "model/history/play_through.h"
#include "model/history/recording.h"
#include "model/physics/common/input.h"
#include "model/scene/state/frame_log.h"

#include <QObject>

#include <future>
#include <mutex>

namespace topple {

class Player;
class SimulationThread;

/// Runs a Player in real time on a thread of its own. Every function may be called from any thread and returns at
/// once; requests are carried out in order, between steps. A step that holds them up is given up only if
/// hasLongSteps(). Signals are sent on the thread that this object lives on.
class Simulation : public QObject {
    Q_OBJECT

public:
    Simulation();
    ~Simulation() override;

    /// The latest frame; never null.
    FramePtr frame() const;
    const Recording& recording() const;
    const Journal& journal() const;

    /// Pauses at the moment, or at step 0. The design must be valid.
    void open(Scene design, std::optional<Moment> moment = {}, std::shared_ptr<const FrameLog> recording = {});
    void apply(Edit edit);
    /// Like apply(), but while the run is rewound the edit waits for its end, and so discards no future. Any later edit
    /// takes its place.
    void applyAtEnd(Edit edit);
    void input(Input input);

    /// Resets the run, and plays the actions in it.
    void play(PlayThrough actions);
    /// What has been done in the present take.
    std::future<RecordedPlay> recordedPlay();

    /// While more frames are to come, playing waits for them at the end of the recording. It holds until a scene is
    /// opened.
    void setLive(bool isLive);
    // See Player for these three.
    void addFrame(RecordedFramePtr frame);
    void showRecording(std::int64_t step);
    void simulateOn();
    /// A copy of the recording, or null.
    std::future<std::shared_ptr<const FrameLog>> recordedFrames();

    void setRunning(bool running);
    void toggleRunning();
    void setSpeed(double factor);
    /// Pauses, and moves by that many steps from where earlier requests lead. Forward, it passes the end of the run.
    void stepBy(std::int64_t steps);
    /// Pauses. The nearest keyframe shows at once, the exact step when it is reached. A new seek replaces an old one.
    void seek(std::int64_t step);
    /// Stays at the step reached. Edits that waited for the seek take place there.
    void cancelSeek();
    void reset();
    /// A Reset that does not pause. A run that was going waits an instant at its start, so that the restarts of one
    /// drag leave the ghost of the run before.
    void restart();
    /// Continues from a snapshot's moment, under the present design.
    void resumeFrom(std::shared_ptr<const Moment> moment);

    void setGhostShown(bool shown);
    void setContactsShown(bool shown);
    void setContactsLogged(bool logged);
    void setInputsReplayed(bool replayed);
    void setMemoryCap(std::size_t bytes);
    /// Saves the memory and time of a history, for a run that nobody can rewind.
    void keepNoHistory();

    /// Names the design that moments are saved with, where the run has another. It holds until a scene is opened.
    void setDesignToSave(std::optional<Scene> design);
    /// The moment to save with that design or else the latest, with grabs and keys let go. The run is not disturbed.
    std::future<Moment> moment() { return askForMoment(true); }
    /// Like moment(), without waiting for the end of a seek.
    std::future<Moment> passingMoment() { return askForMoment(false); }
    /// The design as it runs, with the controls where an audience has put them, and its moment.
    std::future<SceneFile> runningScene();
    /// Pauses, as only one thread at a time may step. See Player::fork().
    std::future<std::unique_ptr<Player>> fork();

    /// Blocks until earlier requests and seeks are done and frame() shows them. Not for the window's thread in normal
    /// use.
    void wait();

Q_SIGNALS:
    /// There is a newer frame(). Frames that come faster than they are taken are skipped.
    void frameReady();
    /// The run was paused at its last good state.
    void halted(const QString& reason, const std::vector<topple::BodyId>& bodies);
    /// Follows halted() if a script is the cause. The line is 0 if it has no place.
    void scriptFailed(topple::ScriptId script, int line, const QString& reason);
    /// Bodies left the run, which goes on. Not sent again for a replay.
    void lostBodies(const QString& notice);
    /// The condition of the table of trials has come true in a run of the scene with that number.
    void trialsMeasured(std::uint64_t sceneNumber, const std::vector<topple::TrialRow>& rows);
    /// A moment could not be resumed exactly, and its readable values were used.
    void resumedInexactly(const QString& reason);
    /// A snapshot could be loaded only from its readable values.
    void snapshotOutdated();
    /// Sent by the destructor while everything still works, so that other threads can be stopped from using it.
    void aboutToEnd();

private:
    std::future<Moment> askForMoment(bool awaitsSeek);

    std::mutex designMutex_;
    std::optional<Scene> designToSave_;
    std::unique_ptr<SimulationThread> thread_;
};

} // namespace topple
