#pragma once

#include "model/physics/common/step_events.h"
#include "model/physics/common/vec.h"
#include "model/scene/body.h"

#include <memory>

namespace topple::solver {

/// A place in the solver's list of bodies. It follows from the history of edits, so no result may depend on its order.
using MoverIndex = std::uint32_t;
using HullIndex = std::uint32_t;

/// The mover that stands for kWorld.
inline constexpr MoverIndex kGround = 0;

/// A body as it is simulated.
struct Mover {
    Vec velocity; ///< Of the centre of mass.
    double spin = 0;
    /// In force for this sub-step: see Linkage::steady(). 0 for what cannot be pushed or turned.
    double invMass = 0;
    double invInertia = 0;
    BodyType type = BodyType::Static;
    bool awake = false;
    bool enabled = true;
    bool linked = false; ///< A joint or a hand may hold it.
    bool struck = false; ///< An impact has just changed its path by much.

    Vec center;
    double angle = 0;
    Turn turn;

    /// All but gravity, joints and contacts. It is worked out anew before each step.
    Vec force;
    double torque = 0;
    /// What the coming drift must add, since a bounce in it has been resolved ahead of its time.
    Vec lag;
    double angleLag = 0;

    double mass = 0;
    double inertia = 0;
    Vec localCenter;
    double minExtent = 0; ///< See minExtentOf().
    double reach = 0;     ///< From the centre to its farthest point.

    /// Where it has stayed, and for how many seconds.
    Vec restCenter;
    double restAngle = 0;
    double restTime = 0;

    std::shared_ptr<const Body> body; ///< Null for the ground, and in a gap.
    std::vector<HullIndex> hulls;

    bool isActive() const { return awake && enabled; }
    bool isDynamic() const { return type == BodyType::Dynamic; }
    Vec origin() const { return center - turn * localCenter; }
    /// From the centre to a point that is given in the body's frame.
    Vec armTo(Vec2 local) const { return turn * (Vec::of(local) - localCenter); }

    void place(Vec newOrigin, double newAngle) {
        angle = newAngle;
        turn = Turn::by(angle);
        center = newOrigin + turn * localCenter;
    }
    void push(Vec impulse, double angularImpulse) {
        velocity += impulse * invMass;
        spin += angularImpulse * invInertia;
    }
    void restartRest() {
        restCenter = center;
        restAngle = angle;
        restTime = 0;
    }
};

using Movers = std::vector<Mover>;

/// One sub-step. It kicks each body by half of its forces, drifts it, and kicks it by the other half, which is exact
/// for a projectile and loses no energy on a rod. Joints and contacts answer each kick.
struct Tick {
    Tick() = default;
    Tick(double length, Vec pull) : seconds(length), gravity(pull), fall(pull.length() * length * length) {}

    double seconds = 0;
    Vec gravity;
    double fall = 0; ///< How far gravity alone can take a body in that time, with room to spare.
};

enum class Phase : std::uint8_t {
    Impact,      ///< Takes no time.
    BeforeDrift, ///< Aims the drift at where the bodies belong.
    AfterDrift,  ///< Takes back what that aim added to their speeds.
};

/// What is solved by iteration gives way like a stiff, damped spring. It makes good this share of its error in a
/// sub-step,
inline constexpr double kSoftCorrection = 0.03;
/// and yields by this share of what its impulse would do to free bodies. With less than the first share, the slow
/// swaying of a tower or under a heavy load would grow; with more than twice as much, they sink in needlessly.
inline constexpr double kSoftness = 0.055;

} // namespace topple::solver
