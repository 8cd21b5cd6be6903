#pragma once

#include "model/physics/solver/links.h"

namespace topple::solver {

/// A scene as the solver holds it. All but what a capture keeps follows from the scene, whatever edits led to it.
class LiveScene {
public:
    /// With the design's joints, but none of its bodies yet.
    explicit LiveScene(const Scene& design);

    /// Without hulls until it is shaped.
    MoverIndex addBody(Slot slot);
    /// Gives the mover the mass and hulls of its body, and keeps its origin.
    void takeMass(MoverIndex index);
    void takeHulls(MoverIndex index);
    void setMotion(MoverIndex index, const Motion& motion);
    void removeBody(Slot slot);
    void shiftBodies(Slot first, Slot by);

    /// kGround if there is no such body.
    MoverIndex moverOf(BodyId id) const;
    Motion motionOf(MoverIndex index) const;
    void updateLinks();

    /// What it touches or is joined to follows at the next sub-step.
    void wake(MoverIndex index);
    /// Leaves it at rest.
    void putToSleep(MoverIndex index);

    Scene scene;
    BodyCounts bodyCounts;
    Movers movers{1};
    std::vector<MoverIndex> moverAtSlot; ///< kGround in a gap.
    Neighbours neighbours;
    ContactList contacts;
    Links links;
    std::vector<MoverIndex> active; ///< Unless isStirred.
    bool isStirred = true;          ///< Movers have come, gone or woken since waking last spread.

private:
    std::vector<MoverIndex> gaps_;
};

} // namespace topple::solver
