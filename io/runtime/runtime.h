#pragma once

#include "io/runtime/run_values.h"
#include "model/fields/lookup.h"
#include "model/history/drag_gesture.h"
#include "model/history/player.h"

namespace topple {

/// A scene that another program runs, without the editor. topple.h is its C interface. A function that refuses throws
/// FileError, and changes nothing.
class Runtime {
public:
    /// A call of step() keeps at most so many events.
    static constexpr std::size_t kMaxEvents = 100'000;

    struct Event : RunEvent {
        std::int64_t step = 0;
    };

    /// With bytes for a history, the run can be rewound and has a ghost. Without, it logs contacts in their place.
    explicit Runtime(std::size_t historyBytes = 0);

    /// Takes the text of a scene file, and goes on from its moment.
    void open(std::string_view sceneText);
    /// What opening repaired or could not resume exactly, and the scripts that will halt the first step.
    const Strings& warnings() const { return warnings_; }
    /// Returns the text of a scene file with this moment, in which all keys and the pointer are let go.
    Bytes save();

    /// Throws after a halt, which leaves the run at its last good step.
    void step(std::int64_t count);
    /// The events of the last step().
    const std::vector<Event>& events() const { return events_; }
    void reset();
    void seek(std::int64_t target);
    bool isAtRest() const { return player_.isAtRest() && waitingInputs_.empty() && !waitingPlay_; }

    void apply(const Input& input);
    /// The name is Topple's or a browser's: "Up" or "ArrowUp".
    void setKey(std::string_view name, bool down);
    /// The pointer does what the scene says that a drag does.
    void setPointer(Vec2 point, bool down);
    bool isPointerDown() const { return isPointerDown_; }
    /// Puts the pointer down on a body that the caller has picked, or on kWorld. The anchor is in that body's frame.
    void press(Vec2 point, BodyId body, Vec2 anchor);
    /// Takes the text of a play-through. The coming steps play it, until a reset or a new input.
    void play(std::string_view text);
    /// Does what a person who moves the control does. A control of a body's start begins the run anew.
    void moveControl(ControlId id, float amount);
    /// A slider takes the number that it shows. A switch or a button is on for any number but 0.
    void moveControl(const std::string& name, double value);

    /// Changes the table of trials, which disturbs no run.
    void changeTrials(const std::function<void(Trials&)>& change);
    /// Adds a row for the present step.
    void addTrial();
    /// Adds a row for each value of the table's range. Throws after that if some gave none.
    void runTrialRange();
    /// Returns why the last rows were left out of the table, once.
    std::string takeTrialNotice() { return std::exchange(trialNotice_, {}); }

    /// See RunValues.
    Scalar get(const std::string& name) { return values_.get(name); }
    void set(const std::string& name, const auto& numberOrText) { values_.set(name, numberOrText); }

    Player& player() { return player_; }
    /// Counts the scenes that were opened.
    std::uint64_t sceneNumber() const { return sceneNumber_; }
    /// Counts the jumps in time.
    std::uint64_t jumpNumber() const { return jumpNumber_; }

private:
    void apply(const DragGesture::Inputs& inputs);
    void applyWaitingInputs();
    void noteJump();
    void addTrials(std::span<const TrialRow> rows);

    Player player_;
    RunValues values_{player_};
    std::shared_ptr<const FrameLog> recording_; ///< It is only saved again, as the snapshots are.
    std::vector<Snapshot> snapshots_;
    Strings warnings_;
    std::size_t warningsOfScene_ = 0; ///< The warnings after so many are about the last play-through.
    std::string trialNotice_;
    std::vector<Event> events_;
    /// An edit at step 0 builds the run anew, so the inputs of that step wait until it is taken.
    std::vector<Input> waitingInputs_;
    std::optional<PlayThrough> waitingPlay_;
    bool isPointerDown_ = false;
    DragGesture gesture_;
    std::uint64_t sceneNumber_ = 0;
    std::uint64_t jumpNumber_ = 0;
};

} // namespace topple
