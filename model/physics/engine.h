#pragma once

#include "model/edit/edit.h"
#include "model/physics/input.h"
#include "model/scene/world_state.h"

namespace topple {

class LiveWorld;

/// Why a run cannot go on.
struct Halt {
    QString reason;
    std::vector<BodyId> bodies;
};

/// Simulates a valid scene. It is synchronous and speaks only model types. Box2D keeps global counters, so only one
/// thread at a time may step any engine.
class Engine {
public:
    /// Bodies begin where the moment's readable values say, and otherwise at their start.
    explicit Engine(const Scene& design, const Moment& moment = {});
    Engine(Engine&&) noexcept;
    Engine& operator=(Engine&&) noexcept;
    ~Engine();

    /// Names the engine and the layout of capture().
    static QString version();
    /// All that is not in the scene and that later steps depend on.
    QByteArray capture() const;
    /// Continues bit for bit from a capture of this scene. Any other bytes give an engine that is safe, or none.
    static std::optional<Engine> restore(const Scene& design, const QByteArray& state);
    /// For a capture that never left this process, whose numbers may be as wild as the engine's were.
    static Engine restoreOwn(const Scene& design, const QByteArray& state);

    const Scene& scene() const;
    /// Takes time in proportion to the change.
    void apply(const Edit& edit);
    void apply(const Input& input);
    /// The inputs that would let go of every grab and key.
    std::vector<Input> releases() const;

    /// Set if so many shapes lie on one spot that a step would take seconds. step() checks this by itself.
    std::optional<Halt> crowding() const;
    /// After a halt the engine is good only for being replaced.
    std::optional<Halt> step();
    /// Everything sleeps, so steps change nothing and cost nothing.
    bool isAtRest() const;

    Motion motionOf(Slot slot) const;
    WorldState state(bool withContacts = false) const;

private:
    explicit Engine(std::unique_ptr<LiveWorld> world);

    std::unique_ptr<LiveWorld> world_;
    int quietSteps_ = 0;
    mutable std::shared_ptr<const std::vector<MassData>> masses_;
};

} // namespace topple
