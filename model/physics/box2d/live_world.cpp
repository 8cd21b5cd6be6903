#include "model/physics/box2d/live_world.h"

#include "model/physics/box2d/builders.h"
#include "model/physics/box2d/internals.h"
#include "model/physics/box2d/surfaces.h"
#include "model/physics/common/dynamics.h"
#include "model/scene/structure.h"
#include "model/scene/world_state.h"

namespace topple {
namespace {

float loadOn(b2Body* grabbed) {
    const float limit = Grip::kMaxLoad * grabbed->GetMass();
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

LiveWorld::LiveWorld(const Scene& design) {
    world.SetContactFilter(&filter);
    const b2BodyDef fixed;
    ground = world.CreateBody(&fixed);
    adopt(design);
}

void LiveWorld::adopt(const Scene& design) {
    scene = design;
    world.SetGravity(toBox2d(scene.world.gravity));
    world.SetAllowSleeping(scene.world.allowSleep);
    world.SetContinuousPhysics(scene.world.continuous);
    world.SetWarmStarting(scene.world.warmStarting);
    bodies.resize(std::max<std::size_t>(bodies.size(), scene.bodies.slotCount()));
    joints.resize(std::max<std::size_t>(joints.size(), scene.joints.slotCount()));
}

void LiveWorld::createBody(Slot slot, const Motion& motion) {
    const Body& body = *scene.bodies.atSlot(slot);
    const Motion possible = possibleMotion(body, scene.world, motion);
    b2BodyDef definition;
    definition.type = body.type == BodyType::Dynamic ? b2_dynamicBody : body.moves() ? b2_kinematicBody : b2_staticBody;
    definition.position = toBox2d(possible.position);
    definition.angle = possible.angle;
    definition.awake = possible.awake;
    definition.enabled = body.enabled;
    definition.userData.pointer = slot;
    b2Body* created = bodies[slot] = world.CreateBody(&definition);
    for (const Shape& shape : body.shapes)
        createFixtures(*created, shape);
    configureBody(slot);
    internals::setVelocities(*created, toBox2d(possible.linearVelocity), possible.angularVelocity);
}

void LiveWorld::configureBody(Slot slot) {
    const Body& body = *scene.bodies.atSlot(slot);
    b2Body& live = *bodies[slot];
    live.SetLinearDamping(body.linearDamping);
    live.SetAngularDamping(body.angularDamping);
    live.SetGravityScale(body.gravityScale);
    live.SetBullet(body.bullet);
    live.SetSleepingAllowed(body.allowSleep);
    const MassData mass = massOf(body);
    internals::setMass(live, mass.mass, toBox2d(mass.center), body.fixedRotation ? 0 : mass.inertia);
    if (body.fixedRotation)
        live.SetAngularVelocity(0);
    for (b2Fixture* fixture = live.GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        const Shape& shape = shapeOf(fixture);
        fixture->SetFriction(shape.friction);
        fixture->SetRestitution(shape.restitution);
        fixture->SetRestitutionThreshold(shape.restitutionThreshold.value_or(kPlainBounceThreshold));
    }
    for (b2ContactEdge* edge = live.GetContactList(); edge; edge = edge->next) {
        edge->contact->ResetFriction();
        edge->contact->ResetRestitution();
        edge->contact->ResetRestitutionThreshold();
        takeSurfaceSpeed(*edge->contact);
    }
}

void LiveWorld::destroyBody(Slot slot) {
    std::erase_if(hands, [&](const auto& hand) { return hand.second->GetBodyB() == bodies[slot]; });
    world.DestroyBody(std::exchange(bodies[slot], nullptr));
}

void LiveWorld::shiftBodies(Slot first, Slot by) {
    const Slot end = scene.bodies.slotCount();
    bodies.resize(std::max<std::size_t>(bodies.size(), end + by));
    for (Slot slot = end; slot-- > first;) {
        if (std::shared_ptr<const Body> body = scene.bodies.sharedAt(slot)) {
            scene.bodies.remove(body->id);
            scene.bodies.putAt(slot + by, std::move(body));
            bodies[slot + by] = std::exchange(bodies[slot], nullptr);
            bodies[slot + by]->GetUserData().pointer = slot + by;
        }
    }
}

Motion LiveWorld::motionOf(Slot slot) const {
    const b2Body& body = *bodies[slot];
    return {fromBox2d(body.GetPosition()), body.GetAngle(), fromBox2d(body.GetLinearVelocity()),
            body.GetAngularVelocity(), body.IsAwake()};
}

b2Body* LiveWorld::bodyOf(BodyId id) const {
    const auto slot = scene.bodies.slotOf(id);
    return slot ? bodies[*slot] : ground;
}

bool LiveWorld::wantsJoint(Slot slot) const {
    const Joint* joint = scene.joints.atSlot(slot);
    if (!joint || broken.contains(slot))
        return false;
    return joint->type != JointType::Gear ||
           (whyGearIsIdle(scene, *joint).isEmpty() && joints[*scene.joints.slotOf(joint->joint1)] &&
            joints[*scene.joints.slotOf(joint->joint2)]);
}

void LiveWorld::createJoint(Slot slot) {
    const Joint& joint = *scene.joints.atSlot(slot);
    const auto [a, b] = scene.bodiesOf(joint);
    JointEnds ends{bodyOf(a), bodyOf(b)};
    if (joint.type == JointType::Gear) {
        ends.joint1 = joints[*scene.joints.slotOf(joint.joint1)];
        ends.joint2 = joints[*scene.joints.slotOf(joint.joint2)];
    }
    joints[slot] = buildJoint(world, joint, ends);
    joints[slot]->GetUserData().pointer = slot;
    if (joint.breakForce)
        breakable_.insert(slot);
    if (joint.hasKeys()) {
        keyed_.insert(slot);
        driveMotor(slot);
    }
}

void LiveWorld::destroyJoint(Slot slot) {
    b2Joint* joint = std::exchange(joints[slot], nullptr);
    if (!joint)
        return;
    // Bodies that overlap would otherwise go on ignoring each other.
    b2Body* freed = joint->GetBodyB()->GetType() == b2_dynamicBody ? joint->GetBodyB() : joint->GetBodyA();
    for (b2Fixture* fixture = freed->GetFixtureList(); fixture && !joint->GetCollideConnected();
         fixture = fixture->GetNext())
        fixture->Refilter();
    world.DestroyJoint(joint);
    breakable_.erase(slot);
    keyed_.erase(slot);
}

void LiveWorld::breakStrainedJoints(std::vector<JointId>& ids) {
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

void LiveWorld::grab(const Grab& grab) {
    release(grab.hand);
    b2Body* body = bodyOf(grab.body);
    if (body->GetType() != b2_dynamicBody || !body->IsEnabled())
        return;
    const Grip grip(loadOn(body));
    b2MouseJointDef definition;
    definition.bodyA = ground;
    definition.bodyB = body;
    definition.collideConnected = true;
    definition.target = body->GetWorldPoint(toBox2d(grab.anchor));
    definition.maxForce = grip.maxForce;
    definition.stiffness = grip.spring.stiffness;
    definition.damping = grip.spring.damping;
    hands[grab.hand] = static_cast<b2MouseJoint*>(world.CreateJoint(&definition));
    body->SetAwake(true);
}

void LiveWorld::release(std::uint32_t hand) {
    if (const auto held = hands.extract(hand))
        world.DestroyJoint(held.mapped());
}

void LiveWorld::setKey(const KeyChange& change) {
    if (change.down && !change.key.isEmpty())
        keysDown.insert(change.key);
    else
        keysDown.erase(change.key);
    for (const Slot slot : keyed_)
        driveMotor(slot);
}

void LiveWorld::driveMotor(Slot slot) {
    const MotorDrive drive(*scene.joints.atSlot(slot), keysDown);
    setMotor(*joints[slot], drive.isOn, drive.speed);
}

} // namespace topple
