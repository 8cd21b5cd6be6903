// The engine steps first, with the force that the liquid is expected to exert. The liquid then steps against obstacles
// that follow the engine's paths, and that yield to whatever the liquid does beyond that force. The difference is paid
// to the engine in the next step, so momentum is kept. As the obstacle yields within the liquid's sub-steps, a body far
// lighter than the liquid is stable too.
//
// Joints and contacts may keep a body from yielding. How far it does is the secant of the last two steps: its change of
// acceleration over that which the change of force would give a free body. Collisions spoil that estimate, and a very
// light body under a high pressure would be flung about. So such a body gets added mass, up to that of the layer of
// liquid that clings to it.

#include "model/physics/liquid/body_coupling.h"

#include "model/physics/liquid/liquid_tuning.h"
#include "model/scene/items/world.h"

namespace topple {
namespace {

Axes velocityOf(const Motion& motion) {
    return {motion.linearVelocity.x, motion.linearVelocity.y, motion.angularVelocity};
}

Axes massesOf(const MassData& mass) {
    return {mass.mass, mass.mass, mass.inertia};
}

} // namespace

Axes poseOf(const Motion& motion, Vec2 localCenter) {
    const Vec2 center = motion.transform().toWorld(localCenter);
    return {center.x, center.y, motion.angle};
}

void BodyCoupling::begin(Obstacle& obstacle, const Step& step) {
    const Axes from = poseOf(step.before, obstacle.localCenter);
    const Axes to = poseOf(step.after, obstacle.localCenter);
    const Axes first = velocityOf(step.before);
    const Axes last = velocityOf(step.after);
    const Axes masses = massesOf(step.mass);
    obstacle.uplift = uplift_;
    obstacle.weight = step.mass.mass * length(step.gravity);
    if (!step.isPushed)
        push_ = addedMass_ = {};
    if (std::exchange(isNew_, false)) { // A body that does not fall is held by something.
        const Vec2 fall = (step.after.linearVelocity - step.before.linearVelocity) / step.seconds;
        const bool isHeld = dot(fall, step.gravity) < dot(step.gravity, step.gravity) / 2;
        lastResponse_ = {isHeld ? 0.0F : 1.0F, isHeld ? 0.0F : 1.0F, 1};
    }
    for (int axis = 0; axis < 3; ++axis) {
        const float acceleration = (last[axis] - first[axis]) / step.seconds;
        const float inverseMass = masses[axis] > 0 ? 1 / (masses[axis] + addedMass_[axis]) : 0;
        const float expected = (push_[axis] - lastPush_[axis]) * inverseMass;
        const float response = expected == 0
                                   ? lastResponse_[axis]
                                   : std::clamp((acceleration - lastAcceleration_[axis]) / expected, 0.0F, 1.0F);
        obstacle.inverseMass[axis] = inverseMass * std::max(response, std::exchange(lastResponse_[axis], response));
        lastPush_[axis] = push_[axis];
        lastAcceleration_[axis] = acceleration;

        // A steady acceleration explains all of the engine's move but this. A little of it is only the engine's
        // rounding and integrator, which must not shake the liquid. More is an impact.
        const float unexplained = to[axis] - from[axis] - (first[axis] + last[axis]) / 2 * step.seconds;
        const float slop = tuning::liquid::kSlop * step.particleSize / (axis == 2 ? obstacle.reach : 1);
        const float drift =
            unexplained - std::clamp(unexplained, -slop, slop) - tuning::liquid::kOffsetDecay * offset_[axis];
        obstacle.pose[axis] = from[axis] + offset_[axis];
        obstacle.velocity[axis] = first[axis] + debt_[axis] * obstacle.inverseMass[axis] + drift / step.seconds;
        obstacle.acceleration[axis] = acceleration - push_[axis] * obstacle.inverseMass[axis];
    }
    obstacle.updatePlace();
}

bool BodyCoupling::finish(const Obstacle& obstacle, const Step& step) {
    const Motion& after = step.after;
    const float seconds = step.seconds;
    const Axes pose = poseOf(after, obstacle.localCenter);
    for (int axis = 0; axis < 3; ++axis) {
        const float kick = step.fastestKick / (axis == 2 ? obstacle.reach : 1) + std::abs(velocityOf(after)[axis]);
        const float limit = tuning::liquid::kForceGrowth * std::abs(meanForce_[axis]) * seconds +
                            (massesOf(step.mass)[axis] + addedMass_[axis]) * kick;
        const float impulse = std::clamp(obstacle.impulse[axis], -limit, limit);
        uplift_[axis] += (obstacle.nextUplift[axis] - uplift_[axis]) *
                         (obstacle.nextUplift == Axes{} ? 0.5F : tuning::liquid::kUpliftGain);
        offset_[axis] = obstacle.pose[axis] - pose[axis];
        debt_[axis] += impulse - push_[axis] * seconds;
        meanForce_[axis] = obstacle.isTouched
                               ? meanForce_[axis] + (impulse / seconds - meanForce_[axis]) * tuning::liquid::kForceGain
                               : 0;
        push_[axis] = meanForce_[axis] + debt_[axis] / seconds;
    }
    const float least =
        std::min(tuning::liquid::kWetLayers * obstacle.wetMass,
                 tuning::liquid::kPressingShare * obstacle.pressing / std::max(length(step.gravity), kUsualGravity)) /
        seconds;
    const Axes wanted{least, least, least * obstacle.reach * obstacle.reach / 2};
    for (int axis = 0; axis < 3; ++axis)
        addedMass_[axis] =
            std::max(wanted[axis] - massesOf(step.mass)[axis], addedMass_[axis] * tuning::liquid::kAddedMassDecay);
    drySteps_ = obstacle.isTouched ? 0 : drySteps_ + 1;
    return drySteps_ < 3;
}

void BodyCoupling::capture(ByteWriter& out) const {
    for (const Axes* values : {&push_, &uplift_, &addedMass_, &meanForce_, &debt_, &offset_, &lastPush_,
                               &lastAcceleration_, &lastResponse_}) {
        for (const float value : *values)
            out.put(value);
    }
    out.put(drySteps_);
}

void BodyCoupling::restore(ByteReader& in) {
    for (Axes* values : {&push_, &uplift_, &addedMass_, &meanForce_, &debt_, &offset_, &lastPush_, &lastAcceleration_,
                         &lastResponse_}) {
        for (float& value : *values)
            value = in.takeFloat();
    }
    drySteps_ = in.take<std::uint8_t>();
    isNew_ = false;
}

} // namespace topple
