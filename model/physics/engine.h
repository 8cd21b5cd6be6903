#pragma once

#include "model/edit/edit.h"
#include "model/physics/input.h"
#include "model/scene/world_state.h"

#include <functional>

namespace topple {

class LiveWorld;

/// Why a run cannot go on.
struct Halt {
    QString reason;
    std::vector<BodyId> bodies;
    bool requested = false; ///< Nothing is wrong: a Stop said so.
    bool undone = false;    ///< The engine is as it was before the step.
};

/// Asked between the sub-steps of a long step whether to give that step up. It must not touch the engine.
using Stop = std::function<bool()>;

/// What a step takes, in steps of the default settings.
double costOfStep(const World& world);
/// Whether Engine::step() asks its Stop. That takes a capture, which only a long step hides.
bool hasLongSteps(const World& world);

/// Simulates a valid scene. It is synchronous and speaks only model types. Box2D keeps global counters, so only one
/// thread at a time may step any engine.
class Engine {
public:
    /// Bodies begin where the moment's readable values say, and otherwise at their start.
    explicit Engine(const Scene& design, const Moment& moment = {});
    Engine(Engine&&) noexcept;
    Engine& operator=(Engine&&) noexcept;
    ~Engine();

    /// Names the engine and the layout of that capture.
    static QString version(const QByteArray& capture = {});
    /// All that is not in the scene and that later steps depend on.
    QByteArray capture() const;
    /// Continues bit for bit from a capture of this scene. Any other bytes give an engine that is safe, or none.
    static std::optional<Engine> restore(const Scene& design, const QByteArray& state);
    /// For a capture that never left this process, whose numbers may be as wild as the engine's were.
    static Engine restoreOwn(const Scene& design, const QByteArray& state);

    /// The lost bodies are still in it.
    const Scene& scene() const { return design_; }
    /// Takes time in proportion to the change. Giving a lost body a motion brings it back from its start.
    void apply(const Edit& edit);
    void apply(const Input& input);
    /// The inputs that would let go of every grab and key.
    std::vector<Input> releases() const;

    /// Set if so many shapes lie on one spot that a step would take seconds. step() checks this by itself.
    std::optional<Halt> crowding() const;
    /// After a halt that was not undone, the engine is good only for being replaced.
    std::optional<Halt> step(const Stop& stop = {});
    /// The bodies that the last step took past the edge of the world, and so out of the run.
    const std::vector<BodyId>& justLost() const { return justLost_; }
    /// Everything sleeps, so steps change nothing and cost nothing.
    bool isAtRest() const;

    /// For a lost body, the one that it had at the edge.
    Motion motionOf(Slot slot) const;
    WorldState state(bool withContacts = false) const;

private:
    Engine(Scene design, std::unique_ptr<LiveWorld> world, LostBodies lost);
    static std::optional<Engine> restore(const Scene& design, const QByteArray& state, bool checkNumbers);
    std::optional<Halt> takeSubSteps(const Stop& stop);
    /// Deals with bodies at the world's limits. The assertion is the one that ended the step, if any.
    std::optional<Halt> finishStep(const QString& assertion);
    void setLost(LostBodies lost);

    Scene design_;
    std::unique_ptr<LiveWorld> world_;       ///< Of the design less the lost bodies.
    std::shared_ptr<const LostBodies> lost_; ///< Null if there are none.
    std::vector<BodyId> justLost_;
    int quietSteps_ = 0;
    mutable MassCache masses_;
};

} // namespace topple
