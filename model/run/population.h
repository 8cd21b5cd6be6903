#pragma once

#include "model/core/bytes.h"
#include "model/edit/edit.h"
#include "model/run/settings.h"
#include "model/scene/state/world_state.h"

#include <set>

namespace topple {

/// What is in a run: the bodies of its design, less those that have left, and then those that were spawned in it, all
/// with the properties that were set in it.
class Population {
public:
    static constexpr std::size_t kMaxSpawned = 100'000;
    /// Spawned bodies take their ids in turn from this range, passing over those in use.
    static constexpr std::uint32_t kFirstSpawnedId = 10'000'000;
    static constexpr std::uint32_t kSpawnedIdCount = 1'000'000;

    explicit Population(const Scene& design)
        : design_(design), present_(design), firstSpawnedSlot_(design.bodies.slotCount()) {}

    /// Builds the population from the moment's readable values.
    Population(const Scene& design, const Moment& moment);

    const Scene& design() const { return design_; }
    /// What is simulated. What refers to a body that has left is gone with it, but for the emitters that copy it.
    const Scene& present() const { return present_; }
    /// The bodies that have left the run. Null if there are none.
    const std::shared_ptr<const LostBodies>& lost() const { return lost_; }
    /// Spawned bodies take the lowest free slot from this one on. This slot rises as the design grows.
    Slot firstSpawnedSlot() const { return firstSpawnedSlot_; }
    std::size_t spawnedCount() const { return spawned_.size() - gaps_.size(); }
    /// kWorld for a body that was not spawned in the run.
    BodyId templateOf(BodyId id) const;
    /// The templates of the spawned bodies by slot, from firstSpawnedSlot().
    std::vector<BodyId> templateIds() const;
    /// Calls visit(body, spawn) in the order of their slots.
    template <class Visit>
    void forEachSpawned(const Visit& visit) const {
        for (const Spawned& spawned : spawned_) {
            if (spawned.body)
                visit(*spawned.body, spawned.spawnInfo);
        }
    }

    /// An edit of a property replaces the value that was set in the run. A lost body comes back if it is given a motion
    /// or turns static. Spawned bodies change with their template, and are deleted with it.
    void follow(const Edit& edit);
    /// An enabled copy of a body of the design. Empty if there is no such body, or no room.
    std::optional<BodyId> spawn(const SpawnInfo& spawnInfo, const Motion& start);
    /// Takes the present scene with other values of settable properties, unless there is a problem.
    std::optional<Problem> alter(const Scene& changed);
    /// Takes the bodies out of the run, and keeps the last motion of each.
    void remove(const LostBodies& leaving);

    Bytes captureLost() const;
    Bytes captureSpawned() const;
    Bytes captureSettings() const { return settings_.capture(); }
    /// The population must be new. Throws DamagedBytes.
    void restore(ByteReader lost, ByteReader spawned, ByteReader settings);

private:
    struct Spawned {
        SpawnInfo spawnInfo;
        std::shared_ptr<const Body> body; ///< Null in a gap.
    };

    Spawned spawnedOf(const SpawnInfo& spawnInfo, BodyId id, const Motion& start) const;
    void setLost(LostBodies lost);
    /// Removes the bodies from the present scene, with all that refers to them.
    void takeOut(const LostBodies& bodies);
    void compose();

    Scene design_;
    Scene present_;
    std::shared_ptr<const LostBodies> lost_;
    Slot firstSpawnedSlot_;
    std::vector<Spawned> spawned_;
    std::set<std::size_t> gaps_;
    Settings settings_;
    std::uint32_t idsTaken_ = 0; ///< Wraps around at kSpawnedIdCount.
};

} // namespace topple
