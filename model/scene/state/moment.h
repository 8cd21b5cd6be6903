#pragma once

#include "model/core/bytes.h"
#include "model/core/json_value.h"
#include "model/scene/scene.h"

namespace topple {

inline constexpr std::int64_t kMaxStep = 1'000'000'000'000'000;

struct BodyMotion {
    BodyId id{};
    Motion motion;

    bool operator==(const BodyMotion&) const = default;
};

/// One end of a joint.
struct JointEnd {
    JointId joint{};
    bool isB = false;

    bool operator==(const JointEnd&) const = default;
};

/// A piece of a body that has shattered. It keeps that body's frame, so pictures and anchors stay where they were.
struct Fragment {
    Points outline;
    std::uint32_t shape = 0; ///< The template's shape whose material it has.
    float mass = 1;
    std::vector<JointEnd> joints; ///< These hold it in place of the whole.

    bool operator==(const Fragment&) const = default;
};

/// Where a body that was spawned in a run comes from.
struct SpawnInfo {
    BodyId templateId{};
    std::optional<EmitterId> emitter;
    std::int64_t step = 0;
    std::optional<BodyId> prefabCopy; ///< If it came with a prefab: the first body that did, which names that copy.
    std::optional<Fragment> fragment;

    bool operator==(const SpawnInfo&) const = default;
};

/// A joint that was spawned with a prefab, or a weld between two bodies that have stuck together.
struct SpawnedJoint {
    JointId id{};
    JointId templateId{};
    BodyId prefabCopy{};
    Pose shift; ///< It takes the template's anchors in the world to this joint's.
    /// The bodies of a weld, which has no template. Its shift is the second body's pose in the first one's frame.
    std::optional<std::pair<BodyId, BodyId>> stuck;

    bool operator==(const SpawnedJoint&) const = default;
};

struct SpawnedBody {
    BodyId id{};
    SpawnInfo spawnInfo;
    Motion motion;

    bool operator==(const SpawnedBody&) const = default;
};

/// The particles of one liquid.
struct LiquidMotion {
    LiquidId id{};
    std::uint32_t poured = 0;     ///< How many particles have left its tap.
    std::vector<float> particles; ///< x, y, vx and vy of each.

    bool operator==(const LiquidMotion&) const = default;
};

/// The opaque rest of a moment, which makes a resume exact.
struct EngineBlock {
    std::string engine; ///< Which engine wrote it, in which layout.
    std::string digest; ///< Ties it to a design and a readable moment.
    Bytes state;
    Bytes curves; ///< The past of plots and tracers. No later step depends on it.

    bool operator==(const EngineBlock& other) const {
        return engine == other.engine && digest == other.digest && state == other.state;
    }
};

/// Where a run is, in the form in which it is saved.
struct Moment {
    std::int64_t step = 0;
    std::vector<BodyMotion> bodies; ///< The moving bodies. One that is missing is at its start.
    std::vector<JointId> brokenJoints;
    std::optional<EngineBlock> engine;
    std::vector<BodyId> removed; ///< Bodies of the design that bounds or scripts have taken out.
    std::vector<SpawnedBody> spawned;
    JsonObject scripts; ///< What they remember and show.
    std::vector<SpawnedJoint> spawnedJoints;
    float particleSize = 0;
    std::vector<LiquidMotion> liquids; ///< A pool that is missing is at its start.

    bool operator==(const Moment&) const = default;
};

struct Snapshot {
    std::string name;
    std::shared_ptr<const Moment> moment;

    bool operator==(const Snapshot&) const = default;
};

class FrameLog;

/// All that a scene file holds.
struct SceneFile {
    Scene design;
    std::optional<Moment> moment;
    std::vector<Snapshot> snapshots;
    std::shared_ptr<const FrameLog> recording; ///< Null unless the file holds the frames of another program.
};

/// The design with the moment as its start, less what has broken or was removed, and with what was spawned.
Scene sceneAt(Scene design, const Moment& moment);
Scene sceneAsSaved(const SceneFile& file);

} // namespace topple
