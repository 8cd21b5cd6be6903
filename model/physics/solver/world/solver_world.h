#pragma once

#include "model/physics/solver/collision/resting_tree.h"
#include "model/physics/solver/contacts/contact.h"
#include "model/physics/solver/joints/joint_graph.h"

namespace topple::solver {

/// What the world holds of a body besides its SolverBody.
struct BodyRecord {
    BodyId id{};
    /// The sub-steps a second that its island asked for in the last step. 0 if it has not.
    float subStepRate = 0;
    std::vector<Hull> hulls;
    std::vector<Contact> contacts; ///< Those that it owns, in the order of their keys.
    double maxExtent = 0;          ///< The distance from the centre of mass to its farthest point.
    double rotationRadius = 0;     ///< The greatest of its hulls'.

    /// The pose near which it has stayed, and for how many seconds.
    Vec sleepCenter;
    double sleepAngle = 0;
    double sleepTime = 0;

    std::shared_ptr<const Body> design;

    void restartSleepTimer(const SolverBody& body) {
        sleepCenter = body.center;
        sleepAngle = body.angle;
        sleepTime = 0;
    }
};

/// A sensor's hull and another hull that overlap.
struct SensorOverlap {
    BodyId a{}; ///< The lower id.
    BodyId b{};
    std::uint32_t hullA = 0;
    std::uint32_t hullB = 0;

    auto operator<=>(const SensorOverlap&) const = default;
};

inline bool isBounded(const SolverBody& body) {
    return topple::isBounded({body.center.rounded(), 0, body.velocity.rounded(), float(body.angularVelocity)});
}

/// A scene as the solver holds it. All but what a capture keeps follows from the scene, whatever edits led to it.
class SolverWorld : public SharedState {
public:
    /// The world has the design's joints, but none of its bodies yet.
    explicit SolverWorld(const Scene& design);

    /// The new body has no hulls until updateHulls() is called.
    BodyIndex addBody(Slot slot);
    void setDesign(BodyIndex index, std::shared_ptr<const Body> design);
    /// These two give a body the mass and the hulls of its design. Its origin stays in place.
    void updateMass(BodyIndex index);
    void updateHulls(BodyIndex index);
    void setMotion(BodyIndex index, const Motion& motion);
    void removeBody(Slot slot);
    /// Drops the contacts and overlaps of those bodies, which may be gone.
    void dropContactsOf(const std::unordered_set<BodyId>& ids);

    /// kGround if there is no such body.
    BodyIndex indexOf(BodyId id) const;
    Motion motionOf(BodyIndex index) const;
    const Hull& hull(HullRef ref) const { return records[ref.body].hulls[ref.number]; }
    double stepSeconds() const { return 1.0 / scene.world.stepsPerSecond; }
    /// Whether the shapes' filters and the joints let two hulls meet.
    bool letsMeet(HullRef a, HullRef b) const {
        const Hull& one = hull(a);
        const Hull& other = hull(b);
        return a.body != b.body &&
               ((one.surface.isUsual && other.surface.isUsual) ||
                (filtersCollide(*one.shape, *other.shape) &&
                 !(one.shape->type == ShapeType::Chain && other.shape->type == ShapeType::Chain))) &&
               !(jointGraph.joinsAny() && bodies[a.body].hasJoints && bodies[b.body].hasJoints &&
                 jointGraph.joins(records[a.body].id, records[b.body].id));
    }
    void updateJointGraph();
    void listActive();

    /// What the body touches or is joined to wakes in the next step.
    void wake(BodyIndex index);
    /// Also sets the body's velocities to zero.
    void putToSleep(BodyIndex index);
    /// Must be called after the pose or the sleep of a body was set directly.
    void updateResting(BodyIndex index);

    SolverBodies bodies{1};
    std::vector<BodyRecord> records{1}; ///< By the same index.
    std::vector<BodyIndex> indexAtSlot; ///< It holds kGround for an empty slot.
    RestingTree resting;
    JointGraph jointGraph;
    std::vector<SensorOverlap> overlaps; ///< In order.
    /// The bodies that are awake and enabled, in the order of their ids, unless the list is stale.
    std::vector<BodyIndex> active;
    bool isActiveStale = true; ///< Bodies have come, gone or woken since the last listActive().

private:
    std::vector<BodyIndex> freeIndices_;
};

} // namespace topple::solver
