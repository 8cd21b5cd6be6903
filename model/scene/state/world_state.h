#pragma once

#include "model/scene/items/mass.h"
#include "model/scene/state/free_body.h"
#include "model/scene/state/moment.h"
#include "model/scene/state/particles.h"
#include "model/scene/state/trail.h"

#include <map>
#include <set>

namespace topple {

struct JointReading {
    Vec2 force; ///< On body B.
    float torque = 0;
    float tension = 0;  ///< In a rod, rope or spring, and in a pulley's rope at body A. Negative in compression.
    float position = 0; ///< A revolute joint's angle, a prismatic or wheel joint's travel, a distance joint's length.
    float speed = 0;    ///< What a motor would drive.
    float energy = 0;   ///< Stored in its spring.
    bool broken = false;
};

/// Reading the forces of all contacts at each step would slow a larger scene down.
inline constexpr std::size_t kMostBodiesWithContactForces = 500;

struct ContactPoint {
    Vec2 position;
    Vec2 normal;
    float force = 0;    ///< On body b, along the normal.
    float friction = 0; ///< On body b, a quarter turn counter-clockwise from the normal.
    BodyId a{};
    BodyId b{};
};

/// What a light gate has seen. Times are in seconds from the start of the run, and NaN until there is one.
struct GateReading {
    std::int64_t count = 0; ///< The times that its beam has been broken.
    double first = NAN;
    double second = NAN;
    double previous = NAN;
    double time = NAN;     ///< When the last passage began.
    double duration = NAN; ///< These two come when it has ended.
    double speed = NAN;
};

/// A hand pulling at a body, both ends in the world's frame.
struct GrabLine {
    std::uint32_t hand = 0;
    BodyId body{};
    Vec2 anchor;
    Vec2 target;
};

/// A pointer that is down.
struct HeldPointer {
    std::uint32_t hand = 0;
    Vec2 point;
    BodyId pulled = kWorld; ///< The body that it pulls back as a slingshot, if any.
};

/// Where a script has put the camera: on a body, or else at a point.
struct CameraAim {
    std::optional<BodyId> follow;
    Vec2 center;
    std::optional<float> width; ///< Metres. Without it, the scene's area keeps its size.

    bool operator==(const CameraAim&) const = default;
};

/// A body that the engine cannot move as it should at present.
struct Fault {
    enum class Kind : std::uint8_t { AtSpeedCap, Squeezed, Stretched };
    Kind kind = Kind::AtSpeedCap;
    BodyId body{};

    bool operator==(const Fault&) const = default;
};

/// Bodies of the design that have left the run, each as it was last.
using LostBodies = std::map<BodyId, Motion>;

/// What a script has published, as a number or as text.
struct ShownValue {
    std::string name;
    std::variant<double, bool, std::string> value;

    bool operator==(const ShownValue&) const = default;
    std::string text() const;
};

/// What the simulated world looks like at one step. Once published it never changes, so any thread may read it.
struct WorldState {
    Scene scene; ///< The design in force at this step, less what has left the run, then what was spawned.
    std::vector<Motion> motions; ///< By slot of scene.bodies.
    Masses masses;               ///< By slot of scene.bodies.
    /// By slot of scene.bodies: the mean over the last step. NaN for a body that has yet to take one; empty with no
    /// engine.
    std::vector<Vec2> accelerations;
    std::vector<JointReading> joints;   ///< By slot of scene.joints.
    std::vector<ContactPoint> contacts; ///< Only on request.
    /// The same, for the readings of forces. A large scene, and a state without an engine, have none.
    std::optional<std::vector<ContactPoint>> contactForces;
    std::vector<float> angularAccelerations; ///< Like the accelerations.
    std::map<GaugeId, GateReading> gates;
    double steppedTime = 0; ///< The time at which this state was made. One at rest also serves later steps.
    std::vector<GrabLine> grabs;
    std::vector<HeldPointer> pointers;
    std::set<std::string> keysDown;
    std::optional<CameraAim> camera;
    ItemRefs restyled;              ///< The labels and images that scripts have changed.
    ItemRefs toggled;               ///< The items that scripts have hidden or shown.
    ItemRefs litSensors;            ///< Shapes that something is in, in order.
    std::vector<ShownValue> values; ///< In the order in which they were first shown.
    Slot firstSpawnedSlot = UINT32_MAX;
    std::vector<BodyId> templateIds;            ///< Of the spawned, by slot from that one.
    std::set<BodyId> fragments;                 ///< The spawned bodies that are pieces of their templates.
    std::shared_ptr<const Particles> particles; ///< Null if the scene has no liquid.
    std::size_t awakeCount = 0;
    int subSteps = 1; ///< In auto, the most that an island took in its last step.
    std::optional<Fault> fault;
    /// In a recorded frame: the bodies with stand-ins for bad values, and a bit for each value of their row.
    std::map<BodyId, std::uint8_t> badValues;
    std::shared_ptr<const LostBodies> lost; ///< Null if there are none.

    // Only the states that a player makes to be shown have these four.
    std::shared_ptr<const Scene> design; ///< Null unless bodies have left. See namingScene().
    double time = 0;
    std::vector<FreeBody> freeBodies;
    std::vector<Trail> trails;

    /// A scene that still has the items that have left the run, which plots and trials go on naming.
    const Scene& namingScene() const { return design ? *design : scene; }
    /// Null if this step has no such item.
    const Motion* motionOf(BodyId id) const;
    /// The same, or where a lost body left the run.
    const Motion* lastMotionOf(BodyId id) const;
    /// The body that it is a copy of, or kWorld if it was not spawned in the run.
    BodyId templateOf(BodyId id) const;
    const JointReading* readingOf(JointId id) const;
    /// The identity for kWorld and for a body that is not there.
    Transform transformOf(BodyId id) const;
    /// False for a gap in the table and for a joint that has broken.
    template <class Item>
    bool has(Slot slot) const {
        return ofKind<Item>(scene).atSlot(slot) && !(std::is_same_v<Item, Joint> && joints[slot].broken);
    }
    template <class Item>
    bool shows(Slot slot) const {
        return has<Item>(slot) && !scene.hasFlag(ofKind<Item>(scene).atSlot(slot)->id, &EditorMetadata::hidden);
    }

    /// The readable part of this state.
    Moment moment(std::int64_t step) const;

    /// The state that a design and a moment spell out, with no engine involved.
    static WorldState of(const Scene& design, const Moment& moment = {}, const Masses& masses = {});
};

/// The motion that a body can really have: none if it is static or asleep, and no spin with a fixed rotation.
Motion possibleMotion(const Body& body, const World& world, Motion motion);

/// The part of a joint's reading that follows from its bodies alone: position, speed and energy.
JointReading readJoint(const Joint& joint, const WorldState& state);

/// Where a wound string leaves its wheel, and where it ends, in the world.
std::pair<Vec2, Vec2> stringEndsOf(const Joint& joint, const WorldState& state);

/// What a stopwatch shows, in seconds.
double stopwatchTimeOf(const Gauge& stopwatch, const WorldState& state);

/// A gauge as it lies in the world.
struct GaugeReading {
    GaugeReading(const Gauge& gauge, const WorldState& state);

    Vec2 from;
    Vec2 way; ///< To its end.
    float base;
    float angle; ///< From the base, counter-clockwise and at most half a turn.
};

} // namespace topple
