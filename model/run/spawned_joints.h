#pragma once

#include "model/core/byte_stream.h"
#include "model/scene/state/spawning.h"

namespace topple {

/// The joints that have come into a run with prefabs, or as bodies stuck. Their slots follow those of the design's
/// joints, and are used again. One that breaks leaves the run.
class SpawnedJoints {
public:
    std::size_t size() const { return byIndex_.size(); }
    bool isUnused() const { return idsTaken_ == 0 && byIndex_.empty(); }
    /// In the order of their slots.
    std::vector<SpawnedJoint> list() const;

    /// Gives them the lowest free slots and new ids, and adds them to the present scene. Returns those ids.
    std::vector<JointId> spawn(std::vector<SpawnedJoint> joints, JointCopier& copier, const Scene& design,
                               Scene& present);
    /// Adds all to a scene that has none of them yet, and forgets those that no longer fit.
    void composeInto(Scene& present, JointCopier& copier, const Scene& design);
    /// Notes that the welds which the fragment has inherited now hold that body.
    void followWelds(const Fragment& fragment, BodyId body);
    void forgetAbsent(const Scene& present);

    /// Takes them from a moment's readable values.
    void resume(const std::vector<SpawnedJoint>& joints);
    void capture(ByteWriter& out) const;
    /// Throws DamagedBytes.
    void restore(ByteReader& in);

private:
    std::map<std::uint32_t, SpawnedJoint> byIndex_; ///< The index counts from the first slot after the design's.
    std::uint32_t idsTaken_ = 0;                    ///< Wraps around at kSpawnedIdCount.
};

} // namespace topple
