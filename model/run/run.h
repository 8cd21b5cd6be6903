#pragma once

#include "model/core/bytes.h"
#include "model/run/capture_sections.h"
#include "model/run/liquids.h"
#include "model/run/pointers.h"
#include "model/run/population.h"
#include "model/run/run_event.h"
#include "model/run/system.h"

namespace topple {

/// A run's state at the start of a step. It stays in memory, and is never saved.
struct Keyframe {
    std::int64_t step = 0;
    Scene scene;
    Bytes state;
    SystemTypes systems;
};

/// One design in motion: the step number, the engine, the bodies that were spawned or have left, and the systems.
class Run {
public:
    /// Builds the run from the moment's poses, velocities and variables, without its capture.
    Run(const Scene& design, SystemTypes systems, const Moment& moment = {});
    explicit Run(const Keyframe& keyframe);
    /// Continues bit for bit from a capture of this design. Any other bytes give a run that is safe, or none.
    static std::optional<Run> restore(const Keyframe& saved, Engine::Origin origin = Engine::Origin::Outside);

    /// All that is not in the design and that later steps depend on.
    Bytes capture() const;
    Keyframe keyframe() const;

    std::int64_t step() const { return step_; }
    const Scene& design() const { return population_.design(); }
    /// The design as the run has changed it.
    const Scene& scene() const { return population_.present(); }
    const Population& population() const { return population_; }
    const Engine& engine() const { return engine_; }
    const Pointers& pointers() const { return pointers_; }
    /// The inputs that would let go of every grab, key and pointer.
    std::vector<Input> releases() const;
    /// Whether steps change nothing, and so cost nothing.
    bool isAtRest() const;
    bool hasLongSteps() const { return engine_.hasLongSteps() || liquids_.hasLongSteps(); }
    /// A body that has left keeps its last motion. Empty if there is no such body.
    std::optional<Motion> motionOf(BodyId id) const;
    WorldState state(bool withContacts = false) const;
    /// The moment without its capture.
    Moment readableMoment() const;

    void apply(const Edit& edit);
    void apply(const Input& input);
    /// If it halts and `Halt::undone` is false, the state is invalid and the run must be discarded.
    std::optional<Halt> advance(const Stop& stop = {}, bool logsContacts = false);
    /// Takes one step and records its impulses. Call it on a copy.
    std::optional<Halt> advanceInto(solver::ImpulseRecorder& recorder) { return takeStep({}, false, &recorder); }
    /// The events of the last step. Contacts are among them if that step logged contacts.
    const std::vector<RunEvent>& events() const { return events_; }
    /// The design's bodies that the last step took past the edge of the world, and so out of the run.
    const std::vector<BodyId>& justLost() const { return justLost_; }

    /// The bodies that have left in this step, each with its last pose and velocity in `Body::start`. Only a run whose
    /// systems want contacts keeps them.
    const Scene& departed() const { return departed_; }
    /// The body that this one is a copy of, or kWorld. It also knows the departed bodies.
    BodyId templateOf(BodyId id) const;

    // Systems act through the functions below.
    /// An enabled copy of a body of the design. Empty if there is no such body or no room, or the motion is out of
    /// range.
    std::optional<BodyId> spawn(BodyId templateId, const Motion& motion, std::optional<EmitterId> emitter = {});
    /// See Population::spawnPrefab().
    ItemRefs spawnPrefab(const ItemRefs& parts, const Pose& shift);
    /// Removes the bodies with all that refers to them. Ids that are not in the run are ignored.
    void remove(std::vector<BodyId> ids);
    /// Does nothing if the motion is out of range.
    void setMotion(BodyId id, const PartialMotion& motion);
    /// The push acts during the coming step.
    void push(const Push& push) { pushes_.push_back(push); }
    /// See Population::spawnFragments(). The engine gets them when the whole is removed.
    std::vector<BodyId> spawnFragments(BodyId whole, std::span<const Fragment> fragments,
                                       std::span<const Motion> motions);
    /// Welds two bodies together as they stand.
    void stick(BodyId a, BodyId b);
    /// The places hold for the coming step.
    void placeOnTracks(const TrackPlaces& places) { trackPlaces_ = places; }
    /// See Population::alter().
    std::optional<Problem> alter(const Scene& changed);
    void note(RunEvent event);

private:
    /// Builds an engine from the moment unless one is given.
    Run(const Moment& moment, Population population, std::optional<Engine> engine, SystemTypes systems);
    CaptureSections sections() const;
    std::optional<Halt> takeStep(const Stop& stop, bool logsContacts, solver::ImpulseRecorder* recorder = nullptr);
    /// Gives the engine the present scene.
    void updateEngine(std::vector<MotionEdit> motions = {});
    bool wantsContacts() const;
    void noteContacts(std::span<const ContactEvent> contacts);
    std::optional<Halt> reportSeparations(bool logsContacts);
    void removeStrays();

    std::int64_t step_;
    Population population_;
    Engine engine_;
    SystemTypes types_;
    std::vector<std::unique_ptr<System>> systems_;
    Liquids liquids_;
    Pointers pointers_;
    std::vector<Push> pushes_;
    TrackPlaces trackPlaces_;
    std::vector<RunEvent> events_;
    std::vector<BodyId> justLost_;
    Scene departed_;
    std::map<BodyId, BodyId> departedTemplates_;
};

} // namespace topple
