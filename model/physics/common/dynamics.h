#pragma once

#include "model/edit/edit.h"
#include "model/physics/common/force_ledger.h"
#include "model/physics/common/input.h"
#include "model/physics/common/roster.h"
#include "model/physics/common/step_events.h"
#include "model/scene/world_state.h"

#include <functional>
#include <set>

namespace topple {

/// Why a run cannot go on.
struct Halt {
    QString reason;
    std::vector<BodyId> bodies;
    bool requested = false;         ///< Nothing is wrong: a Stop said so.
    bool undone = false;            ///< All is as it was before the step.
    std::optional<ScriptId> script; ///< The one that failed,
    int line = 0;                   ///< and where.
};

Halt haltForCrowd(const Scene& scene, std::vector<BodyId> bodies);
Halt haltForRunaways(const Scene& scene, std::vector<BodyId> bodies);

/// Asked between the sub-steps of a long step whether to give that step up. It must not touch the run.
using Stop = std::function<bool()>;

/// Acts at the centre of a dynamic body for one step; any other is ignored.
struct Push {
    BodyId body{};
    Vec2 force;
    float torque = 0;
};

struct StepOptions {
    Stop stop;
    std::span<const Push> pushes;
    bool logsContacts = false;
    solver::ForceLedger* ledger = nullptr;
};

/// How one accuracy moves a scene. Engine documents the members that it passes on.
class Dynamics {
public:
    virtual ~Dynamics() = default;

    virtual QByteArray capture() const = 0;
    virtual const Scene& scene() const = 0;
    virtual void apply(const Edit& edit) = 0;
    virtual void apply(const Input& input) = 0; ///< A hand or a key.
    virtual const std::set<QString>& keysDown() const = 0;
    virtual void shiftSlots(Slot first, Slot by) = 0;
    virtual std::vector<Input> releases() const = 0;
    virtual std::optional<Halt> crowding() = 0;
    virtual std::optional<Halt> step(const StepOptions& options, const Roster& roster, StepEvents& events) = 0;
    virtual bool isAtRest() const = 0;
    virtual Motion motionOf(Slot slot) const = 0;
    /// By slot, of as many as there is room for.
    virtual void readVelocities(std::span<Vec2> velocities) const = 0;
    /// Completes a state that has its scene, masses and motions.
    virtual void describe(WorldState& state, bool withContacts) const = 0;
    /// The shapes of those bodies that are sensors with something in them, in any order and any number of times.
    virtual ItemRefs litSensors(const std::set<BodyId>& bodies) const = 0;

protected:
    std::vector<Input> releasesOf(const auto& byHand) const {
        std::vector<Input> inputs;
        inputs.reserve(byHand.size() + keysDown().size());
        for (const auto& [hand, grip] : byHand)
            inputs.emplace_back(Release{hand});
        for (const QString& key : keysDown())
            inputs.emplace_back(KeyChange{key, false});
        return inputs;
    }
};

/// Whether a body can have passed the edge of the world by moving, where a joint that blows up flings it anywhere.
/// False for NaN too.
bool isSound(const Motion& motion);
bool isWithinWorld(Vec2 point);

/// How a hand pulls: by a spring, on the body and on what hangs from it, as a hand on a ragdoll's wrist lifts all of
/// it.
struct Grip {
    static constexpr float kMaxLoad = 20; ///< In masses of the grabbed body.

    explicit Grip(float load);

    Spring spring;
    float maxForce;
};

/// What a joint's motor does while these keys are held.
struct MotorDrive {
    MotorDrive() = default;
    MotorDrive(const Joint& joint, const std::set<QString>& keysDown);

    bool operator==(const MotorDrive&) const = default;

    bool isOn = false;
    float speed = 0;
};

/// The strongest among the body's own properties and its shapes'.
Effect effectOnBody(const Change<Body>& change);

} // namespace topple
