#include "model/run/free_bodies.h"

#include "model/fields/arrow_scales.h"

namespace topple {
namespace {

/// The point is in the body's frame.
Vec2 armTo(Vec2 point, BodyId id, const WorldState& state) {
    return state.transformOf(id).rotate(point - (*state.masses)[*state.scene.bodies.slotOf(id)].center);
}

/// The recorder has the sum of a body's thrusts. This takes each out of that, with its own point and torque.
void separateThrusts(FreeBody& free, const WorldState& after) {
    for (const Force& thrust : ofKind<Force>(after.scene)) {
        if (thrust.type != ForceType::Thrust || thrust.body != free.body || !thrust.enabled ||
            (!thrust.key.empty() && !after.keysDown.contains(thrust.key)))
            continue;
        const Vec2 arm = armTo(thrust.anchor, free.body, after);
        const Vec2 force = thrust.turnsWithBody ? after.transformOf(free.body).rotate(thrust.force) : thrust.force;
        const auto sum = std::ranges::find(free.forces, Cause::Applied, &ActingForce::cause);
        if (sum != free.forces.end() && distance(sum->force, force) < 0.1F * length(force)) {
            std::tie(sum->arm, sum->couple) = std::tie(arm, thrust.torque);
            continue;
        }
        if (sum != free.forces.end())
            sum->force -= force;
        free.forces.push_back({Cause::Applied, force, arm, thrust.torque});
    }
}

void addJointForces(std::vector<FreeBody>& bodies, const WorldState& after) {
    const auto add = [&](BodyId id, Cause cause, Vec2 force, Vec2 anchor, float couple = 0) {
        if (const auto body = std::ranges::find(bodies, id, &FreeBody::body); body != bodies.end())
            body->forces.push_back({cause, force, armTo(anchor, id, after), couple});
    };
    for (const Joint& joint : after.scene.joints) {
        const JointReading& reading = *after.readingOf(joint.id);
        if (joint.type == JointType::Pulley) {
            const auto pull = [&](BodyId id, Vec2 anchor, Vec2 wheel, float tension) {
                add(id, Cause::Tension, normalized(wheel - after.transformOf(id).toWorld(anchor)) * tension, anchor);
            };
            pull(joint.bodyA, joint.anchorA, joint.groundAnchorA, reading.tension);
            pull(joint.bodyB, joint.anchorB, joint.groundAnchorB, reading.tension * joint.ratio);
        } else if (joint.type != JointType::Gear) {
            const Cause cause = joint.type != JointType::Distance ? Cause::Joint
                                : joint.isSpring()                ? Cause::Spring
                                : reading.tension < 0             ? Cause::Compression
                                                                  : Cause::Tension;
            const Vec2 onA = joint.isWound() ? after.transformOf(joint.bodyA).toLocal(stringEndsOf(joint, after).first)
                                             : joint.anchorA;
            add(joint.bodyA, cause, -reading.force, onA, -reading.torque);
            add(joint.bodyB, cause, reading.force, joint.anchorB, reading.torque);
        }
    }
}

/// Force that the engine has not accounted for is put down to its likeliest cause, or dropped if it is only rounding.
void addRemainder(FreeBody& free, const WorldState& state) {
    const Slot slot = *state.scene.bodies.slotOf(free.body);
    Vec2 rest = free.acceleration * (*state.masses)[slot].mass;
    float largest = 0;
    for (const ActingForce& each : free.forces) {
        rest -= each.force;
        largest = std::max(largest, length(each.force));
    }
    const bool isHeld = std::ranges::count(state.grabs, free.body, &GrabLine::body) > 0;
    const auto find = [&](Cause cause) { return std::ranges::find(free.forces, cause, &ActingForce::cause); };
    // The rest in a fluid is the reaction of the added mass, which is shown as a part of the drag.
    const bool isWet = find(Cause::Buoyancy) != free.forces.end();
    if (!isHeld && find(Cause::Drag) != free.forces.end())
        find(Cause::Drag)->force += rest;
    else
        free.forces.push_back({isHeld                                               ? Cause::Hand
                               : state.scene.bodies.atSlot(slot)->linearDamping > 0 ? Cause::Damping
                               : isWet                                              ? Cause::Drag
                                                                                    : Cause::Other,
                               rest});
    std::erase_if(free.forces, [largest](const ActingForce& each) {
        return length(each.force) <= 1e-3F * largest && each.couple == 0;
    });
}

} // namespace

void addFreeBodies(WorldState& state, const Run& run) {
    constexpr double kMaxTrialCost = 200'000; // In steps of one body.
    const Scene& scene = state.scene;
    std::vector<BodyId> watched = bodiesWithArrows(scene);
    std::erase_if(watched, [&](BodyId id) {
        const Arrows& arrows = scene.metadata.of(id).arrows;
        return !arrows.forces && !arrows.net && !arrows.acceleration && !arrows.torques;
    });
    const bool lacksTensions = scene.view.showsTension && run.step() == 0;
    if (watched.empty() && !lacksTensions)
        return;
    if (costOfStep(scene.world) * double(scene.bodies.size()) > kMaxTrialCost)
        return state.values.push_back({"Forces", "not shown: the scene is too large"});

    Run trial(run.keyframe());
    solver::ImpulseRecorder recorder;
    for (const BodyId id : watched) {
        recorder.watch(id);
        if (!state.motionOf(id)->awake)
            trial.setMotion(id, {.awake = true});
    }
    if (trial.advanceInto(recorder))
        return;
    const WorldState after = trial.state();
    for (Slot slot = 0; lacksTensions && slot < std::min(state.joints.size(), after.joints.size()); ++slot)
        state.joints[slot].tension = after.joints[slot].tension;

    for (const BodyId id : watched) {
        const auto slot = after.scene.bodies.slotOf(id);
        if (!slot)
            continue;
        FreeBody& free = state.freeBodies.emplace_back(FreeBody{id, {}, after.accelerations[*slot]});
        const float mass = (*after.masses)[*slot].mass;
        free.forces.push_back(
            {Cause::Weight, after.scene.world.gravity * (mass * after.scene.bodies.atSlot(*slot)->gravityScale)});
        for (const solver::ImpulseRecorder::Entry& entry : recorder.of(id))
            free.forces.push_back(
                {entry.cause, (entry.impulse * scene.world.stepsPerSecond).rounded(), entry.arm.rounded()});
        if (const Arrows& arrows = scene.metadata.of(id).arrows; arrows.atPoints || arrows.torques)
            separateThrusts(free, after);
    }
    addJointForces(state.freeBodies, after);
    for (FreeBody& free : state.freeBodies) {
        if (scene.bodies.find(free.body)->type == BodyType::Dynamic)
            addRemainder(free, state);
        else
            free.forces.clear();
    }
}

} // namespace topple
