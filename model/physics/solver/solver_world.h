#pragma once

#include "model/physics/solver/joint_graph.h"

namespace topple::solver {

/// A scene as the solver holds it. All but what a capture keeps follows from the scene, whatever edits led to it.
class SolverWorld : public SharedState {
public:
    /// The world has the design's joints, but none of its bodies yet.
    explicit SolverWorld(const Scene& design);

    /// The new body has no hulls until updateHulls() is called.
    BodyIndex addBody(Slot slot);
    /// These two give a body the mass and the hulls of its design. Its origin stays in place.
    void updateMass(BodyIndex index);
    void updateHulls(BodyIndex index);
    void setMotion(BodyIndex index, const Motion& motion);
    void removeBody(Slot slot);

    /// kGround if there is no such body.
    BodyIndex indexOf(BodyId id) const;
    Motion motionOf(BodyIndex index) const;
    void updateJointGraph();

    /// What the body touches or is joined to wakes in the next sub-step.
    void wake(BodyIndex index);
    /// Also sets the body's velocities to zero.
    void putToSleep(BodyIndex index);

    BodyCounts bodyCounts;
    SolverBodies bodies{1};
    std::vector<BodyIndex> indexAtSlot; ///< It holds kGround for an empty slot.
    BroadPhase broadPhase;
    ContactList contacts;
    JointGraph jointGraph;
    std::vector<BodyIndex> active; ///< The bodies that are awake and enabled, unless the islands are stale.
    bool areIslandsStale = true;   ///< Bodies have come, gone or woken since the last spreadWaking().

private:
    std::vector<BodyIndex> freeIndices_;
};

} // namespace topple::solver
