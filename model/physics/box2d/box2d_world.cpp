#include "model/physics/box2d/box2d_world.h"

#include "model/core/assertion.h"
#include "model/physics/box2d/builders.h"
#include "model/physics/box2d/internals.h"
#include "model/physics/box2d/surfaces.h"
#include "model/physics/common/tuning.h"
#include "model/scene/items/winding.h"
#include "model/scene/state/world_state.h"
#include "model/scene/structure.h"

namespace topple {
namespace {

/// The mass of the dynamic bodies that unbroken joints tie to this one. The solver also follows broken joints and
/// kinematic bodies.
float loadOn(b2Body* grabbed) {
    const float limit = tuning::kMaxHandLoad * grabbed->GetMass();
    std::set<b2Body*> seen{grabbed};
    std::vector<b2Body*> pending{grabbed};
    float load = 0;
    while (!pending.empty() && load < limit) {
        b2Body* body = pending.back();
        pending.pop_back();
        load += body->GetMass();
        for (const b2JointEdge* edge = body->GetJointList(); edge; edge = edge->next) {
            if (edge->other->GetType() == b2_dynamicBody && seen.insert(edge->other).second)
                pending.push_back(edge->other);
        }
    }
    return std::min(load, limit);
}

} // namespace

Box2dWorld::Box2dWorld(const Scene& design) : SharedState{design} {
    b2.SetContactFilter(&filter);
    const b2BodyDef fixed;
    ground = b2.CreateBody(&fixed);
    applySettings();
}

void Box2dWorld::applySettings() {
    b2.SetGravity(toBox2d(scene.world.gravity));
    b2.SetAllowSleeping(scene.world.allowSleep);
    b2.SetContinuousPhysics(scene.world.continuous);
    b2.SetWarmStarting(scene.world.warmStarting);
    bodies.resize(std::max<std::size_t>(bodies.size(), scene.bodies.slotCount()));
    joints.resize(std::max<std::size_t>(joints.size(), scene.joints.slotCount()));
}

void Box2dWorld::createBody(Slot slot, const Motion& motion) {
    TOPPLE_ASSERT(!bodies[slot]);
    const Body& body = *scene.bodies.atSlot(slot);
    const Motion possible = possibleMotion(body, scene.world, motion);
    b2BodyDef definition;
    definition.type = body.type == BodyType::Dynamic ? b2_dynamicBody : body.moves() ? b2_kinematicBody : b2_staticBody;
    definition.position = toBox2d(possible.position);
    definition.angle = possible.angle;
    definition.awake = possible.awake;
    definition.enabled = body.enabled;
    definition.userData.pointer = slot;
    b2Body* created = bodies[slot] = b2.CreateBody(&definition);
    for (const Shape& shape : body.shapes)
        createFixtures(*created, shape);
    configureBody(slot);
    internals::setVelocities(*created, toBox2d(possible.linearVelocity), possible.angularVelocity);
}

void Box2dWorld::configureBody(Slot slot) {
    const Body& body = *scene.bodies.atSlot(slot);
    b2Body& target = *bodies[slot];
    target.SetLinearDamping(body.linearDamping);
    target.SetAngularDamping(body.angularDamping);
    target.SetGravityScale(body.gravityScale);
    target.SetBullet(body.bullet);
    target.SetSleepingAllowed(body.allowSleep);
    const MassData mass = massOf(body);
    internals::setMass(target, mass.mass, toBox2d(mass.center), body.fixedRotation ? 0 : mass.inertia);
    if (body.fixedRotation)
        target.SetAngularVelocity(0);
    for (b2Fixture* fixture = target.GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        const Shape& shape = shapeOf(fixture);
        fixture->SetFriction(shape.friction);
        fixture->SetRestitution(shape.restitution);
        fixture->SetRestitutionThreshold(shape.restitutionThreshold.value_or(kPlainBounceThreshold));
    }
    for (b2ContactEdge* edge = target.GetContactList(); edge; edge = edge->next) {
        edge->contact->ResetFriction();
        edge->contact->ResetRestitution();
        edge->contact->ResetRestitutionThreshold();
        takeSurfaceSpeed(*edge->contact);
    }
}

void Box2dWorld::destroyBody(Slot slot) {
    std::erase_if(hands, [&](const auto& hand) { return hand.second->GetBodyB() == bodies[slot]; });
    b2.DestroyBody(std::exchange(bodies[slot], nullptr));
}

Motion Box2dWorld::motionOf(Slot slot) const {
    const b2Body& body = *bodies[slot];
    return {fromBox2d(body.GetPosition()), body.GetAngle(), fromBox2d(body.GetLinearVelocity()),
            body.GetAngularVelocity(), body.IsAwake()};
}

b2Body* Box2dWorld::bodyOf(BodyId id) const {
    const auto slot = scene.bodies.slotOf(id);
    return slot ? bodies[*slot] : ground;
}

bool Box2dWorld::wantsJoint(Slot slot) const {
    const Joint* joint = scene.joints.atSlot(slot);
    if (!joint || broken.contains(slot))
        return false;
    return joint->type != JointType::Gear ||
           (whyGearIsIdle(scene, *joint).empty() && joints[*scene.joints.slotOf(joint->joint1)] &&
            joints[*scene.joints.slotOf(joint->joint2)]);
}

void Box2dWorld::createJoint(Slot slot) {
    if (scene.joints.atSlot(slot)->isWound())
        wound_.insert(slot);
    TOPPLE_ASSERT(!joints[slot]);
    const Joint& joint = *scene.joints.atSlot(slot);
    const auto [a, b] = scene.bodiesOf(joint);
    JointEnds ends{bodyOf(a), bodyOf(b)};
    if (joint.type == JointType::Gear) {
        ends.joint1 = joints[*scene.joints.slotOf(joint.joint1)];
        ends.joint2 = joints[*scene.joints.slotOf(joint.joint2)];
    }
    joints[slot] = buildJoint(b2, joint, ends);
    joints[slot]->GetUserData().pointer = slot;
    if (joint.breakForce)
        breakable_.insert(slot);
    if (joint.hasKeys())
        setMotor(*joints[slot], MotorDrive(joint, keysDown));
}

void Box2dWorld::destroyJoint(Slot slot) {
    wound_.erase(slot);
    b2Joint* joint = std::exchange(joints[slot], nullptr);
    if (!joint)
        return;
    // Bodies that overlap would otherwise go on ignoring each other.
    b2Body* freed = joint->GetBodyB()->GetType() == b2_dynamicBody ? joint->GetBodyB() : joint->GetBodyA();
    for (b2Fixture* fixture = freed->GetFixtureList(); fixture && !joint->GetCollideConnected();
         fixture = fixture->GetNext())
        fixture->Refilter();
    b2.DestroyJoint(joint);
    breakable_.erase(slot);
}

void Box2dWorld::breakStrainedJoints(std::vector<JointId>& ids) {
    std::vector<Slot> strained;
    for (const Slot slot : breakable_) {
        if (joints[slot]->GetReactionForce(engineStepsPerSecond()).Length() > *scene.joints.atSlot(slot)->breakForce)
            strained.push_back(slot);
    }
    if (strained.empty())
        return;
    for (const Slot slot : strained) {
        destroyJoint(slot);
        broken.insert(slot);
        ids.push_back(scene.joints.atSlot(slot)->id);
    }
    for (const Slot gear : gears) {
        if (!wantsJoint(gear))
            destroyJoint(gear);
    }
}

void Box2dWorld::grab(const Grab& grab) {
    b2Body* body = bodyOf(grab.body);
    TOPPLE_ASSERT(!hands.contains(grab.hand) && body->GetType() == b2_dynamicBody);
    const HandSpring pull(loadOn(body));
    b2MouseJointDef definition;
    definition.bodyA = ground;
    definition.bodyB = body;
    definition.collideConnected = true;
    definition.target = body->GetWorldPoint(toBox2d(grab.anchor));
    definition.maxForce = pull.maxForce;
    definition.stiffness = pull.spring.stiffness;
    definition.damping = pull.spring.damping;
    hands[grab.hand] = static_cast<b2MouseJoint*>(b2.CreateJoint(&definition));
    body->SetAwake(true);
}

void Box2dWorld::windStrings(bool isForSubStep) {
    for (const Slot slot : wound_) {
        const Joint& joint = *scene.joints.atSlot(slot);
        auto& rope = static_cast<b2DistanceJoint&>(*joints[slot]);
        internals::setRope(rope, toBox2d(joint.anchorA), joint.maxLength);
        if (!isForSubStep)
            continue;
        const b2Vec2 offset = rope.GetAnchorB() - rope.GetAnchorA();
        const Winding winding(joint, scene.startOf(joint.bodyA), scene.startOf(joint.bodyB),
                              rope.GetBodyA()->GetAngle(), {offset.x, offset.y});
        internals::setRope(rope, rope.GetBodyA()->GetLocalPoint(rope.GetAnchorA() + toBox2d(winding.arm(joint))),
                           float(winding.freeLength - winding.stretch));
    }
}

} // namespace topple
