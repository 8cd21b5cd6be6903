#pragma once

#include "model/edit/edit.h"
#include "model/physics/input.h"
#include "model/physics/step_events.h"
#include "model/scene/world_state.h"

#include <functional>

namespace topple {

class LiveWorld;

/// Why a run cannot go on.
struct Halt {
    QString reason;
    std::vector<BodyId> bodies;
    bool requested = false; ///< Nothing is wrong: a Stop said so.
    bool undone = false;    ///< All is as it was before the step.
};

/// Asked between the sub-steps of a long step whether to give that step up. It must not touch the run.
using Stop = std::function<bool()>;

/// What a step takes, in steps of the default settings.
double costOfStep(const World& world);
/// Whether Run::advance() asks its Stop. That takes a capture, which only a long step hides.
bool hasLongSteps(const World& world);

struct StepOptions {
    Stop stop;
    std::function<void()> beforeSubStep; ///< It may edit the engine.
    bool logsContacts = false;
};

/// Simulates a valid scene. It is synchronous and speaks only model types. Box2D keeps global counters, so only one
/// thread at a time may step any engine.
class Engine {
public:
    /// Of a capture. One that never left this process may hold numbers as wild as the engine's were.
    enum class Origin : std::uint8_t { Outside, Own };

    /// Bodies begin where the moment's readable values say, and otherwise at their start.
    explicit Engine(const Scene& design, const Moment& moment = {});
    Engine(Engine&&) noexcept;
    Engine& operator=(Engine&&) noexcept;
    ~Engine();

    /// All that is not in the scene and that later steps depend on.
    QByteArray capture() const;
    /// Continues bit for bit from a capture of this scene. Any other bytes give an engine that is safe, or none.
    static std::optional<Engine> restore(const Scene& design, const QByteArray& state, Origin origin);

    const Scene& scene() const;
    /// Takes time in proportion to the change.
    void apply(const Edit& edit);
    void apply(const Input& input);
    /// Moves the bodies from that slot on to later slots, and changes nothing else.
    void shiftSlots(Slot first, Slot by);
    /// The inputs that would let go of every grab and key.
    std::vector<Input> releases() const;

    /// Set if so many shapes lie on one spot that a step would take seconds. step() checks this by itself.
    std::optional<Halt> crowding() const;
    /// After a halt that was not undone, the engine is good only for being replaced.
    std::optional<Halt> step(const StepOptions& options = {});
    /// Of the last step.
    const StepEvents& events() const { return events_; }
    /// Everything sleeps, so steps change nothing and cost nothing.
    bool isAtRest() const;

    Motion motionOf(Slot slot) const;
    WorldState state(bool withContacts = false) const;

private:
    explicit Engine(std::unique_ptr<LiveWorld> world);
    /// Deals with bodies at the world's limits. The assertion is the one that ended the step, if any.
    std::optional<Halt> finishStep(const QString& assertion);

    std::unique_ptr<LiveWorld> world_;
    StepEvents events_;
    int quietSteps_ = 0;
    mutable MassCache masses_;
};

} // namespace topple
