#pragma once

#include "model/physics/solver/collision/hull.h"
#include "model/physics/solver/contacts/contact.h"
#include "model/physics/solver/contacts/contact_batch.h"

namespace topple::solver {

inline constexpr std::uint32_t kNoContact = UINT32_MAX;

/// A pin or a rod that is solved in a lane of a batch, as if it were a contact.
struct MeshJoint {
    Vec anchorA; ///< From each centre of mass, in its body's frame.
    Vec anchorB;
    double length = 0; ///< 0 for a pin.
    std::array<double, 2> forces{};
    std::array<double, 2> compressions{}; ///< See Contact::Point.
};

/// A pair of hulls that may touch in this step, or a mesh joint. Its numbers are in a lane of a ContactBatch.
struct ContactConstraint {
    BodyIndex owner = 0;
    BodyIndex other = 0;
    const Hull* hull = nullptr; ///< Null for a mesh joint.
    const Hull* otherHull = nullptr;
    const Contact* old = nullptr; ///< What the last step left of it, if anything.
    const MeshJoint* joint = nullptr;
    double maxForce = kInfinity;
    bool takesInelasticImpacts = false;
    bool hasCircle = false;
    bool isWithWall =
        false; ///< One of its hulls is static, or is of a dynamic body with a chain, which has no thickness.

    bool touched = false;   ///< The hulls touched at the end of the last step.
    bool isFlipped = false; ///< The owner is body B of the lane.
    bool isAhead = false;   ///< Its points are where the hulls will meet at their present velocities.
    std::uint8_t count = 0;
    std::optional<ContactMaterial> material; ///< It is set where static and kinetic friction differ.
    double leastSlip = 0;                    ///< In this step so far, if it has a material.
    float restitution = 0;
    float bounceThreshold = 0;
    float minExtent = 0;
    bool hasHadImpact = false;
    bool isLogged = false;
    std::uint32_t color = 0;
    std::uint32_t place = 0;             ///< Its index among the lanes of its colour.
    std::array<std::uint32_t, 2> next{}; ///< The next contact of the owner, and of the other body.
};

/// The numbers of a contact's point.
struct LanePoint {
    Vec normal;
    double angularA = 0;
    double angularB = 0;
    double tangentA = 0;
    double tangentB = 0;
    double separation = kAbsent; ///< It includes the offset.
    double force = 0;
    double frictionForce = 0;

    Vec armA() const { return normal * tangentA - normal.perp() * angularA; }
    Vec armB() const { return normal * tangentB - normal.perp() * angularB; }
    double normalSpeed(const SolverBody& a, const SolverBody& b) const {
        return (b.velocity - a.velocity).dot(normal) + b.angularVelocity * angularB - a.angularVelocity * angularA;
    }
    double tangentSpeed(const SolverBody& a, const SolverBody& b) const {
        return (b.velocity - a.velocity).dot(normal.perp()) + b.angularVelocity * tangentB -
               a.angularVelocity * tangentA;
    }
    /// An entry of J M⁻¹ Jᵀ for the normals of two points.
    double invMassWith(const LanePoint& other, const SolverBody& a, const SolverBody& b) const {
        return (a.invMass + b.invMass) * normal.dot(other.normal) + a.invInertia * angularA * other.angularA +
               b.invInertia * angularB * other.angularB;
    }
};

/// One contact's lane of a batch.
class ContactLane {
public:
    ContactLane(ContactConstraint& contact, ContactBatch& ofBatch, SolverBodies& bodies, const StepContext& context)
        : constraint(contact), batch(ofBatch), lane(int(contact.place % kBatchSize)), bodies_(bodies),
          context_(context) {}

    /// Fills a new lane, from the last step's contact if there was one.
    void fill();
    /// Runs the narrow phase. Each old point hands its forces to the nearest new one.
    void collide();
    /// Chooses between static and kinetic friction for the coming sub-step.
    void chooseFriction();
    /// Adds the lane's forces to its bodies' contact forces, or with a sign of -1 takes them off.
    void warmStart(double sign) const;

    SolverBody& a() const { return bodies_[batch.a[lane]]; }
    SolverBody& b() const { return bodies_[batch.b[lane]]; }
    LanePoint point(int i) const {
        const ContactBatch::Point& p = batch.points[i];
        return {{p.normalX[lane], p.normalY[lane]},
                p.angularA[lane],
                p.angularB[lane],
                p.tangentA[lane],
                p.tangentB[lane],
                p.separation[lane],
                p.force[lane],
                p.frictionForce[lane]};
    }
    double trueSeparation(int i) const { return batch.points[i].separation[lane] - batch.anchors[i].offset[lane]; }
    /// The point as its owner keeps it.
    Contact::Point keptPoint(int i) const {
        const LanePoint own = point(i);
        const double squared = context_.dt * context_.dt;
        const double compression = (constraint.joint ? own.separation : std::max(0.0, -own.separation)) / squared;
        // Adding zero drops the sign of a zero, which may depend on the width of the vectors.
        if (constraint.isFlipped)
            return {-own.normal, -own.angularB, -own.tangentB, own.force + 0, own.frictionForce + 0, compression};
        return {own.normal, own.angularA, own.tangentA, own.force + 0, own.frictionForce + 0, compression};
    }
    bool touches() const;
    /// The impulse that it will take to stop the points that have arrived, if they are still closing.
    double impulseToStop() const;

    ContactConstraint& constraint;
    ContactBatch& batch;
    const int lane;

private:
    /// A point that hands its state on, with its impulses.
    struct OldPoint : Contact::Point {
        double impulse = 0;
        double frictionImpulse = 0;
    };

    void collide(std::span<const OldPoint> old);
    void setManifold(const struct Manifold& manifold);
    void takeOver(std::span<const OldPoint> old);
    void fillJoint();
    bool isOnAnotherStretch() const;

    SolverBodies& bodies_;
    const StepContext& context_;
};

} // namespace topple::solver
