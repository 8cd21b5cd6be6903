#pragma once

#include "model/core/bytes.h"
#include "model/physics/common/backend.h"
#include "model/physics/interrupted_contacts.h"

namespace topple {

/// The time that a step of this world takes, as a multiple of that with the default settings.
double costOfStep(const World& world);

/// Simulates a valid scene. It owns the rules for edits, keys, hands and impulses, and leaves sub-steps, contacts
/// and joints to the Backend of the scene's accuracy. It is synchronous and speaks only model types. Box2D keeps global
/// counters, so only one thread at a time may step any engine.
class Engine {
public:
    /// Where a capture comes from. The numbers of one that never left this process are not checked.
    enum class Origin : std::uint8_t { Outside, Own };

    /// Bodies begin where the moment's readable values say, and otherwise at their start.
    explicit Engine(const Scene& design, const Moment& moment = {});

    /// All that is not in the scene and that later steps depend on.
    Bytes capture() const;
    /// Continues bit for bit from a capture of this scene. Any other bytes give an engine that is safe, or none.
    static std::optional<Engine> restore(const Scene& design, const Bytes& state, Origin origin);

    /// The accelerations that state() reports. No later step depends on them.
    Bytes captureReadings() const;
    Bytes captureAngularReadings() const;
    /// Throws DamagedBytes.
    void restoreReadings(const Bytes& readings, const Bytes& angular);

    /// The contacts that edits have interrupted, on which only later events depend.
    Bytes captureInterrupted() const { return interrupted_.capture(); }
    /// Throws DamagedBytes.
    void restoreInterrupted(const Bytes& bytes) { interrupted_.restore(bytes); }

    const Scene& scene() const { return backend_->shared().scene; }
    /// Takes time in proportion to the change. After a change of accuracy, the run goes on from the readable state.
    void apply(const Edit& edit);
    void apply(const Input& input);
    /// Moves the bodies from that slot on to later slots, and changes nothing else.
    void shiftSlots(Slot first, Slot by);
    /// The inputs that would let go of every grab and key.
    std::vector<Input> releases() const;

    const std::set<std::string>& keysDown() const { return backend_->shared().keysDown; }
    const SpecialBodies& specialBodies() const;

    /// Set if so many shapes lie on one spot that a step would take seconds. step() checks this by itself.
    std::optional<Halt> crowding() const { return backend_->crowding(); }
    /// After a halt that was not undone, the engine is good only for being replaced.
    std::optional<Halt> step(const StepOptions& options = {});
    /// Whether a step is long enough to be given up midway. Undoing it needs a capture, whose cost only a long step
    /// hides.
    bool hasLongSteps() const;
    /// What happened in the last step.
    const StepEvents& events() const { return events_; }
    /// The separations from bodies that have been removed or disabled since that step. Those that nobody takes come
    /// first among the events of the next.
    std::vector<ContactEvent> takeSeparations();
    /// Everything sleeps, so steps change nothing and cost nothing.
    bool isAtRest() const { return backend_->isAtRest(); }

    Motion motionOf(Slot slot) const { return backend_->motionOf(slot); }
    /// Those of all bodies, by slot.
    std::vector<Motion> motions() const;
    /// The change in the last step. It is NaN for a body that has yet to take one.
    Velocity velocityChangeOf(BodyId id) const;
    bool isBroken(JointId id) const { return backend_->isBroken(*scene().joints.slotOf(id)); }
    std::vector<Touch> touchesOf(const std::set<BodyId>& bodies) const { return backend_->touchesOf(bodies); }
    WorldState state(bool withContacts = false) const;

private:
    explicit Engine(std::unique_ptr<Backend> backend) : backend_(std::move(backend)) {}
    void changeAccuracy();
    void setKey(const KeyChange& change);
    void applyImpulse(const Input& input);
    void readJoints(WorldState& state) const;

    std::unique_ptr<Backend> backend_;
    solver::ForceField forces_;
    StepEvents events_;
    InterruptedContacts interrupted_;
    Table<Body> stepped_; ///< The bodies that began the last step. Their slots index the velocities.
    std::vector<Velocity> velocitiesBefore_;
    std::vector<Velocity> velocitiesAfter_;
    mutable MassCache masses_;
    mutable SpecialBodies specialBodies_;
};

} // namespace topple
