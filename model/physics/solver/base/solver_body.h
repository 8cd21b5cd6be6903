#pragma once

#include "model/physics/common/contact_rules.h"
#include "model/physics/common/vec.h"
#include "model/scene/items/body.h"

#include <utility>

namespace topple::solver {

/// An index into an array of bodies. It depends on the history of edits, so no result may depend on its order.
using BodyIndex = std::uint32_t;

/// The static body that stands for kWorld.
inline constexpr BodyIndex kGround = 0;

/// What a sub-step needs of a body. The contact kernels load each of the first three rows as one vector.
struct alignas(64) SolverBody {
    Vec velocity; ///< The velocity of the centre of mass.
    double angularVelocity = 0;
    double invMass = 0; ///< 0 if it cannot be pushed. JointIsland may lower this and invInertia for a sub-step.

    Vec center;
    Rotation rotation;

    Vec contactForce; ///< The sum of the forces with which its contacts are warm-started.
    double contactTorque = 0;
    double invInertia = 0;

    double angle = 0;
    Vec force; ///< The external force and torque.
    double torque = 0;

    double mass = 0;
    double inertia = 0;
    Vec localCenter;
    Vec lastContactForce;         ///< The contact force of the sub-step before.
    const Body* design = nullptr; ///< Null for the ground, and for an unused index.
    float minExtent = 0;          ///< See minExtentOf().
    BodyType type = BodyType::Static;
    bool awake = false;
    bool enabled : 1 = true;
    bool hasChain : 1 = false;
    bool hasJoints = false; ///< A joint or a hand may hold it.

    bool isActive() const { return awake && enabled; }
    bool isDynamic() const { return type == BodyType::Dynamic; }
    bool isMovingKinematic() const {
        return type == BodyType::Kinematic && (velocity != Vec{} || angularVelocity != 0);
    }
    Vec origin() const { return center - rotation * localCenter; }
    /// The vector from the centre of mass to a point that is given in the body's frame.
    Vec armTo(Vec2 local) const { return rotation * (Vec::of(local) - localCenter); }
    Vec velocityAt(Vec arm) const { return velocity + arm.perp() * angularVelocity; }

    void place(Vec newOrigin, double newAngle) {
        angle = newAngle;
        rotation = Rotation::of(angle);
        center = newOrigin + rotation * localCenter;
    }
    void moveBy(Vec way, double turn) {
        center += way;
        if (turn != 0)
            rotation = Rotation::of(angle += turn);
    }
    /// The body as it will be after so many seconds at its present velocities.
    SolverBody after(double seconds) const {
        SolverBody later = *this;
        later.moveBy(velocity * seconds, angularVelocity * seconds);
        return later;
    }
    void applyImpulse(Vec impulse, double angularImpulse) {
        if (!isDynamic()) // Other threads may be reading it.
            return;
        velocity += impulse * invMass;
        angularVelocity += angularImpulse * invInertia;
    }
    void resetInverseMasses() {
        invMass = mass > 0 ? 1 / mass : 0;
        invInertia = inertia > 0 ? 1 / inertia : 0;
    }
};

using SolverBodies = std::vector<SolverBody>;

/// What is constant over the sub-steps of an island.
struct StepContext {
    StepContext() = default;
    StepContext(double seconds, Vec acceleration)
        : dt(seconds), gravity(acceleration), gravityMargin(acceleration.length() * seconds * seconds) {}

    double dt = 0; ///< The length of a sub-step in seconds.
    Vec gravity;
    double gravityMargin = 0; ///< Twice the distance that a body falls from rest in that time.
    const ContactRules* rules = nullptr;
};

/// The solves of a step. Positions are integrated between the two halves of each sub-step.
enum class Stage : std::uint8_t {
    Impact,     ///< Takes no time.
    FirstHalf,  ///< Has the bias velocities that keep the constraints where they are.
    SecondHalf, ///< Has no such bias, and so takes back the speed that it added.
    Position,   ///< Follows the last sub-step. The bodies' velocities stand for displacements.
};

} // namespace topple::solver
