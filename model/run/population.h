#pragma once

#include "model/edit/edit.h"
#include "model/run/settings.h"
#include "model/run/spawned_bodies.h"
#include "model/run/spawned_joints.h"
#include "model/scene/state/world_state.h"

#include <set>

namespace topple {

/// What is in a run: the bodies of its design, less those that have left, and then those that were spawned in it, all
/// with the properties that were set in it.
class Population {
public:
    explicit Population(const Scene& design) : design_(design), present_(design), bodies_(design) {}

    /// Builds the population from the moment's readable values.
    Population(const Scene& design, const Moment& moment);

    const Scene& design() const { return design_; }
    /// What is simulated. What refers to a body that has left is gone with it, but for the emitters that copy it.
    const Scene& present() const { return present_; }
    /// The bodies that have left the run. Null if there are none.
    const std::shared_ptr<const LostBodies>& lost() const { return lost_; }
    const SpawnedBodies& spawnedBodies() const { return bodies_; }
    const SpawnedJoints& spawnedJoints() const { return joints_; }
    /// kWorld for a body that was not spawned in the run.
    BodyId templateOf(BodyId id) const;
    /// How the body was spawned. For a body of the design, that names only the body itself as the template.
    SpawnInfo originOf(BodyId id) const;
    std::set<BodyId> fragments() const;

    /// An edit of a property replaces the value that was set in the run. A lost body comes back if it is given a motion
    /// or turns static. Spawned bodies change with their template, and are deleted with it.
    void follow(const Edit& edit);
    /// An enabled copy of a body of the design. Empty if there is no such body, or no room.
    std::optional<BodyId> spawn(const SpawnInfo& spawnInfo, const Motion& start);
    /// Copies the bodies and joints among the parts, moved by the shift. Returns the copies, or none if there is no
    /// room for all, or a body would lie outside the world.
    ItemRefs spawnPrefab(const ItemRefs& parts, const Pose& shift, std::int64_t step);
    /// Adds the fragments of a body, hidden if it is, and gives them their joints. Returns them, or none if there is no
    /// room for all. The body must be removed next.
    std::vector<BodyId> spawnFragments(BodyId whole, std::int64_t step, std::span<const Fragment> fragments,
                                       std::span<const Motion> motions);
    /// Welds two bodies together, with the second at that pose in the first one's frame, if there is room for the
    /// joint.
    void stick(BodyId a, BodyId b, const Pose& pose);
    /// Takes those of the joints out that were spawned. Returns whether there were any.
    bool removeSpawned(std::span<const JointId> joints);
    /// Takes the present scene with other values of settable properties, unless there is a problem.
    std::optional<Problem> alter(const Scene& changed);
    /// Takes the bodies out of the run, and keeps the last motion of each.
    void remove(const LostBodies& leaving);

    void capture(CaptureSections& sections) const;
    /// The population must be new. Throws DamagedBytes.
    void restore(const SectionReaders& readerOf);

private:
    void setLost(LostBodies lost);
    /// Removes the bodies from the present scene, with all that refers to them.
    void takeOut(const LostBodies& bodies);
    /// Closes and hides the taps on these bodies. They stay in the scene, as their liquid would leave with them.
    void closeTapsOn(const LostBodies& bodies);
    /// Forgets the spawned joints and the settings of all that is no longer in the present scene.
    void forgetAbsent();
    void compose();

    Scene design_;
    Scene present_;
    std::shared_ptr<const LostBodies> lost_;
    SpawnedBodies bodies_;
    SpawnedJoints joints_;
    Settings settings_;
};

} // namespace topple
