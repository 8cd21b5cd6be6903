#pragma once

#include "model/scene/state/moment.h"

#include <functional>
#include <map>

namespace topple {

/// A run holds at most so many spawned bodies, and so many spawned joints.
inline constexpr std::size_t kMaxSpawned = 100'000;
/// Spawned bodies take their ids in turn from this range, passing over those in use. So do spawned joints.
inline constexpr std::uint32_t kFirstSpawnedId = 10'000'000;
inline constexpr std::uint32_t kSpawnedIdCount = 1'000'000;

/// An enabled copy of the template. Each copy of a prefab has collision groups of its own, as in the editor.
Body spawnedCopyOf(Body templateBody, const SpawnInfo& spawnInfo);

/// Builds the joints of spawned prefabs, each between the parts of its own copy.
class JointCopier {
public:
    void noteBody(const SpawnInfo& spawnInfo, BodyId id);
    /// A spawned body has another id in the target.
    void noteNewId(BodyId old, BodyId id) { newIds_[old] = id; }
    /// Calls add(index, joint) for each whose template and bodies are there, gears last. It returns the id to refer to.
    void copy(std::span<const SpawnedJoint> joints, const Scene& design, const Scene& target,
              const std::function<JointId(std::size_t, Joint)>& add);

private:
    Joint weldOf(const SpawnedJoint& spawned) const;

    std::map<BodyId, BodyId> newIds_;
    std::map<std::pair<BodyId, ItemRef>, std::uint32_t> ids_; ///< By the prefab's copy and the template.
};

} // namespace topple
