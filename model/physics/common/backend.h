#pragma once

#include "model/core/bytes.h"
#include "model/edit/edit.h"
#include "model/physics/common/contact_rules.h"
#include "model/physics/common/force_field.h"
#include "model/physics/common/input.h"
#include "model/physics/common/push.h"
#include "model/physics/common/special_bodies.h"
#include "model/physics/common/step_events.h"
#include "model/physics/common/touch.h"
#include "model/scene/state/world_state.h"

#include <functional>
#include <set>

namespace topple {

/// Why a run cannot go on.
struct Halt {
    std::string reason;
    std::vector<BodyId> bodies;
    bool requested = false;         ///< Nothing is wrong: a Stop said so.
    bool undone = false;            ///< All is as it was before the step.
    std::optional<ScriptId> script; ///< The script that failed.
    int line = 0;                   ///< The line at which it failed.
};

Halt haltForCrowd(const Scene& scene, std::vector<BodyId> bodies);
Halt haltForRunaways(const Scene& scene, std::vector<BodyId> bodies);

/// Is asked between the sub-steps of a long step whether to give that step up. It must not touch the run.
using Stop = std::function<bool()>;

struct StepOptions {
    Stop stop;
    std::span<const Push> pushes;
    bool logsContacts = false;
    solver::ImpulseRecorder* recorder = nullptr;
    const TrackPlaces* trackPlaces = nullptr;
};

/// What a joint's motor does while these keys are held.
struct MotorDrive {
    MotorDrive() = default;
    MotorDrive(const Joint& joint, const std::set<std::string>& keysDown);

    bool operator==(const MotorDrive&) const = default;

    bool isOn = false;
    float speed = 0;
};

/// What Engine changes, and a back end only reads, captures and restores.
struct SharedState {
    Scene scene;
    std::set<std::string> keysDown;
};

/// What Engine hands a back end for one step. It lasts until the end of that step.
struct StepInput {
    const StepOptions& options;
    solver::ForceField* forces; ///< Null if none of the scene's forces acts.
    bool hasSurfaces;           ///< Whether any shape is a conveyor or is one-way.
    bool hasSensors;
    StepEvents& events;
    const ContactRules* rules; ///< Null if the scene has none.
};

struct Velocity {
    Vec2 linear;
    float angular = 0;
};

/// What a joint exerts on its body B.
struct JointLoad {
    Vec2 force;
    float torque = 0;
    float tension = 0;
};

/// Brings a back end up to one edit. Engine walks the patch, and calls these members in the order in which they stand.
class BackendEdit {
public:
    virtual ~BackendEdit() = default;

    /// Each reports one creation, change or removal. The back end may put its work off until commit().
    virtual void changeJoint(const Change<Joint>& change, Effect effect) = 0;
    virtual void changeBody(const Change<Body>& change, Effect effect) = 0;
    virtual void commit() = 0;

    virtual void wakeAll() = 0;
    /// The body is not static, and the motion is one that it can have.
    virtual void setMotion(Slot body, const Motion& motion) = 0;
    /// Makes the gear take the present angles of its wheels as being in phase.
    virtual void rephaseGear(Slot gear) = 0;
    virtual void finish() = 0;
};

/// What differs between Box2D and Topple's own solver: a back end creates, destroys, sets, steps and answers queries.
/// The rules are Engine's, and so is the documentation of the members that it passes on.
class Backend {
public:
    virtual ~Backend() = default;

    virtual SharedState& shared() = 0;
    virtual Bytes capture() const = 0;

    /// The shared scene is the new one already. The old one lives for as long as the result.
    virtual std::unique_ptr<BackendEdit> beginEdit() = 0;
    virtual void moveBodySlot(Slot from, Slot to) = 0;
    /// The hand is empty, and the body is pushable.
    virtual void grab(const Grab& grab) = 0;
    /// These two do nothing to a hand that is empty.
    virtual void drag(const Drag& drag) = 0;
    virtual void release(std::uint32_t hand) = 0;
    /// A drive that has changed wakes the joint's bodies.
    virtual void setMotor(Slot joint, const MotorDrive& drive, bool hasChanged) = 0;
    /// Makes isAtRest() false until a step has checked it again. It wakes no body.
    virtual void endRest() = 0;

    /// It asks the options' Stop between sub-steps.
    virtual std::optional<Halt> step(const StepInput& input) = 0;
    /// Whether the next step is likely to keep a person waiting, even with the default settings.
    virtual bool isSlow() const = 0;

    virtual std::optional<Halt> crowding() = 0;
    virtual bool isAtRest() const = 0;
    virtual Motion motionOf(Slot body) const = 0;
    /// Fills the span, by slot.
    virtual void readVelocities(std::span<Velocity> velocities) const = 0;
    virtual bool isBroken(Slot joint) const = 0;
    /// Empty for a joint that the back end does not hold.
    virtual std::optional<JointLoad> loadOf(Slot joint) const = 0;
    /// In the order of the hands' numbers.
    virtual std::vector<GrabLine> grabs() const = 0;
    virtual std::vector<ContactPoint> contactPoints() const = 0;
    /// The touches in which those bodies take part, each once. They are what the events of all steps so far add up to,
    /// logged or not, except that an edit may silently end those of a body that it rebuilds or removes.
    virtual std::vector<Touch> touchesOf(const std::set<BodyId>& bodies) const = 0;
    /// The sensors of those bodies that something overlaps, in any order and any number of times.
    virtual ItemRefs overlappedSensors(const std::set<BodyId>& bodies) const = 0;
    /// Adds the fault, if there is one, and what its warning needs, to a state that has its motions.
    virtual void diagnose(WorldState& state) const = 0;
};

/// Whether hands and impulses act on the body, which may be null.
inline bool isPushable(const Body* body) {
    return body && body->type == BodyType::Dynamic && body->enabled;
}

/// False for a motion that has blown up: one that is NaN, or further past the edge of the world than a step can carry a
/// body.
bool isBounded(const Motion& motion);

/// The spring by which a hand pulls. Its load is the mass in kg of the body and of what hangs from it, so that a hand
/// on a ragdoll's wrist lifts the whole doll.
struct HandSpring {
    explicit HandSpring(float load);

    Spring spring;
    float maxForce;
};

} // namespace topple
