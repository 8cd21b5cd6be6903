#pragma once

#include "model/physics/common/dynamics.h"

namespace topple {

/// What a step takes, in steps of the default settings.
double costOfStep(const World& world);
/// Whether Run::advance() asks its Stop. That takes a capture, which only a long step hides.
bool hasLongSteps(const World& world);

/// Simulates a valid scene in its accuracy. It is synchronous and speaks only model types. Box2D keeps global counters,
/// so only one thread at a time may step any engine.
class Engine {
public:
    /// Of a capture. One that never left this process may hold numbers as wild as the engine's were.
    enum class Origin : std::uint8_t { Outside, Own };

    /// Bodies begin where the moment's readable values say, and otherwise at their start.
    explicit Engine(const Scene& design, const Moment& moment = {});

    /// All that is not in the scene and that later steps depend on.
    QByteArray capture() const;
    /// Continues bit for bit from a capture of this scene. Any other bytes give an engine that is safe, or none.
    static std::optional<Engine> restore(const Scene& design, const QByteArray& state, Origin origin);

    /// What state() says of the last step, and no later step depends on.
    QByteArray captureReadings() const;
    /// Throws DamagedBytes.
    void restoreReadings(const QByteArray& readings);

    const Scene& scene() const { return dynamics_->scene(); }
    /// Takes time in proportion to the change. One of accuracy goes on from the readable state.
    void apply(const Edit& edit);
    void apply(const Input& input);
    /// Moves the bodies from that slot on to later slots, and changes nothing else.
    void shiftSlots(Slot first, Slot by) { dynamics_->shiftSlots(first, by); }
    /// The inputs that would let go of every grab and key.
    std::vector<Input> releases() const { return dynamics_->releases(); }

    const std::set<QString>& keysDown() const { return dynamics_->keysDown(); }
    const Roster& roster() const;

    /// Set if so many shapes lie on one spot that a step would take seconds. step() checks this by itself.
    std::optional<Halt> crowding() const { return dynamics_->crowding(); }
    /// After a halt that was not undone, the engine is good only for being replaced.
    std::optional<Halt> step(const StepOptions& options = {});
    /// Of the last step.
    const StepEvents& events() const { return events_; }
    /// Everything sleeps, so steps change nothing and cost nothing.
    bool isAtRest() const { return dynamics_->isAtRest(); }

    Motion motionOf(Slot slot) const { return dynamics_->motionOf(slot); }
    WorldState state(bool withContacts = false) const;

private:
    explicit Engine(std::unique_ptr<Dynamics> dynamics) : dynamics_(std::move(dynamics)) {}
    void changeAccuracy();
    void strike(const Input& blow);
    Vec2 accelerationOf(BodyId id) const;

    std::unique_ptr<Dynamics> dynamics_;
    StepEvents events_;
    Table<Body> stepped_; ///< The bodies that began the last step, by whose slots these two go.
    std::vector<Vec2> velocitiesBefore_;
    std::vector<Vec2> velocitiesAfter_;
    mutable MassCache masses_;
    mutable Roster roster_;
};

} // namespace topple
