#pragma once

#include "model/scene/scene.h"

#include <QByteArray>

namespace topple {

inline constexpr std::int64_t kMaxStep = 1'000'000'000'000'000;

struct BodyMotion {
    BodyId id{};
    Motion motion;

    bool operator==(const BodyMotion&) const = default;
};

/// The opaque rest of a moment, which makes a resume exact.
struct EngineBlock {
    QString engine; ///< Which engine wrote it, in which layout.
    QString digest; ///< Ties it to a design and a readable moment.
    QByteArray state;

    bool operator==(const EngineBlock&) const = default;
};

/// Where a run is, in the form in which it is saved.
struct Moment {
    std::int64_t step = 0;
    std::vector<BodyMotion> bodies; ///< The moving bodies. One that is missing is at its start.
    std::vector<JointId> brokenJoints;
    std::optional<EngineBlock> engine;

    bool operator==(const Moment&) const = default;
};

struct Snapshot {
    QString name;
    std::shared_ptr<const Moment> moment;

    bool operator==(const Snapshot&) const = default;
};

/// All that a scene file holds.
struct SceneFile {
    Scene design;
    std::optional<Moment> moment;
    std::vector<Snapshot> snapshots;
};

/// The design with the moment as its start, less the joints that have broken.
Scene sceneAt(Scene design, const Moment& moment);

} // namespace topple
