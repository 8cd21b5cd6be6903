#pragma once

#include "model/physics/common/step_events.h"
#include "model/physics/common/vec.h"
#include "model/scene/items/body.h"

#include <memory>

namespace topple::solver {

/// An index into the solver's bodies. It depends on the history of edits, so no result may depend on its order.
using BodyIndex = std::uint32_t;
using HullIndex = std::uint32_t;

/// The static body that stands for kWorld.
inline constexpr BodyIndex kGround = 0;

/// A body as it is simulated.
struct SolverBody {
    Vec velocity; ///< The velocity of the centre of mass.
    double angularVelocity = 0;
    /// These two hold for this sub-step: see JointIsland::addGeometricStiffness(). They are 0 if the body cannot be
    /// pushed or turned.
    double invMass = 0;
    double invInertia = 0;
    BodyType type = BodyType::Static;
    bool awake = false;
    bool enabled = true;
    bool hasJoints = false; ///< A joint or a hand may hold it.
    bool deflected = false; ///< An impact has changed its path so much that it needs new contacts.

    Vec center;
    double angle = 0;
    Rotation rotation;

    /// The external force and torque, without gravity.
    Vec force;
    double torque = 0;
    /// The next integration of positions adds these, to make up for a bounce that was resolved ahead of its time.
    Vec positionOffset;
    double angleOffset = 0;

    double mass = 0;
    double inertia = 0;
    double addedMass = 0; ///< See ForceTarget.
    double addedInertia = 0;
    Vec localCenter;
    double minExtent = 0; ///< See minExtentOf().
    double maxExtent = 0; ///< The distance from the centre of mass to its farthest point.

    /// The pose near which it has stayed, and for how many seconds.
    Vec sleepCenter;
    double sleepAngle = 0;
    double sleepTime = 0;

    std::shared_ptr<const Body> design; ///< Null for the ground, and for an unused index.
    std::vector<HullIndex> hulls;

    bool isActive() const { return awake && enabled; }
    bool isDynamic() const { return type == BodyType::Dynamic; }
    Vec origin() const { return center - rotation * localCenter; }
    /// The vector from the centre of mass to a point that is given in the body's frame.
    Vec armTo(Vec2 local) const { return rotation * (Vec::of(local) - localCenter); }

    void place(Vec newOrigin, double newAngle) {
        angle = newAngle;
        rotation = Rotation::of(angle);
        center = newOrigin + rotation * localCenter;
    }
    void invertMass() {
        invMass = mass > 0 ? 1 / (mass + addedMass) : 0;
        invInertia = inertia > 0 ? 1 / (inertia + addedInertia) : 0;
    }
    void applyImpulse(Vec impulse, double angularImpulse) {
        velocity += impulse * invMass;
        angularVelocity += angularImpulse * invInertia;
    }
    void restartSleepTimer() {
        sleepCenter = center;
        sleepAngle = angle;
        sleepTime = 0;
    }
};

using SolverBodies = std::vector<SolverBody>;

/// What is constant over one sub-step.
struct StepContext {
    StepContext() = default;
    StepContext(double seconds, Vec acceleration)
        : dt(seconds), gravity(acceleration), gravityMargin(acceleration.length() * seconds * seconds) {}

    double dt = 0; ///< The length of the sub-step in seconds.
    Vec gravity;
    double gravityMargin = 0; ///< Twice the distance that a body falls from rest in that time.
};

/// The velocity solves of a sub-step. Positions are integrated between the two halves.
enum class Stage : std::uint8_t {
    Impact,     ///< Takes no time.
    FirstHalf,  ///< Has the bias velocities that correct position errors.
    SecondHalf, ///< Has no such bias, and so takes back the speed that the correction added.
};

} // namespace topple::solver
