#pragma once

#include "model/fields/lookup.h"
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
    bool isAtRest() const { return player_.isAtRest() && waitingInputs_.empty(); }

    void apply(const Input& input);
    /// The name is Topple's or a browser's: "Up" or "ArrowUp".
    void setKey(std::string_view name, bool down);
    /// Going down on a dynamic body grabs it, and it is dragged until the pointer goes up.
    void setPointer(Vec2 point, bool down);
    /// Does what a person who moves the control does. A control of a body's start begins the run anew.
    void moveControl(ControlId id, float amount);
    /// A slider takes the number that it shows. A switch or a button is on for any number but 0.
    void moveControl(const std::string& name, double value);

    /// The name is one that Lookup finds, or "#12.speed" for a member of the body with that id.
    Scalar get(const std::string& name);
    void set(const std::string& name, double number);
    void set(const std::string& name, const std::string& text);

    Player& player() { return player_; }
    /// Counts the scenes that were opened.
    std::uint64_t sceneNumber() const { return sceneNumber_; }
    /// Counts the jumps in time.
    std::uint64_t jumpNumber() const { return jumpNumber_; }

private:
    /// Returns nothing for a value that a script or a body which has left may give at another step.
    std::optional<NamedValue> find(const std::string& name, bool isToBeSet);
    void change(const std::string& name, const std::function<void(const NamedValue&, Draft&)>& write);
    Draft newDraft(const Scene& scene);
    /// Returns false if the edit changes nothing.
    bool commit(const Edit& edit);
    void applyWaitingInputs();
    void noteJump();

    Player player_;
    std::vector<Snapshot> snapshots_;
    Strings warnings_;
    std::vector<Event> events_;
    /// An edit at step 0 builds the run anew, so the inputs of that step wait until it is taken.
    std::vector<Input> waitingInputs_;
    bool isPointerDown_ = false;
    std::shared_ptr<const WorldState> lookedUpState_;
    std::optional<Lookup> lookup_; ///< It indexes the names of that state.
    std::uint64_t sceneNumber_ = 0;
    std::uint64_t jumpNumber_ = 0;
};

} // namespace topple
