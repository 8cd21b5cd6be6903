// A sub-step is one b2World::Step: Box2D finds contacts, integrates velocities by semi-implicit Euler, solves contacts
// and joints by sequential impulses, integrates and corrects positions, and then resolves times of impact. Topple
// applies its forces before that, and breaks joints after it.

#include "model/physics/box2d/box2d_backend.h"

#include "model/core/text.h"
#include "model/physics/box2d/assertion_guard.h"
#include "model/physics/box2d/box2d_edit.h"
#include "model/physics/box2d/box2d_world.h"
#include "model/physics/box2d/builders.h"
#include "model/physics/box2d/capture.h"
#include "model/physics/box2d/contact_log.h"
#include "model/physics/box2d/internals.h"
#include "model/physics/box2d/kinematic_sensors.h"
#include "model/physics/box2d/whole_turns.h"
#include "model/physics/common/tuning.h"
#include "model/scene/diagnostics/warnings.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {
namespace {

/// The signed tension, from Box2D's reaction force, which for a pulley points away from the wheel.
float tensionIn(const b2Joint& joint, Vec2 force) {
    if (joint.GetType() != e_distanceJoint && joint.GetType() != e_pulleyJoint)
        return 0;
    const b2Vec2 taut = joint.GetType() == e_distanceJoint
                            ? joint.GetAnchorA() - joint.GetAnchorB()
                            : joint.GetAnchorB() - static_cast<const b2PulleyJoint&>(joint).GetGroundAnchorB();
    return dot(force, fromBox2d(taut)) < 0 ? -length(force) : length(force);
}

/// Box2D takes small shapes for a crowd as soon as their padded boxes overlap.
bool trulyOverlap(const std::vector<b2Body*>& crowd, const Scene& scene) {
    Bounds spot;
    double area = 0;
    for (b2Body* body : std::set(crowd.begin(), crowd.end())) {
        const Body& design = *scene.bodies.atSlot(slotOf(body));
        if (design.type != BodyType::Dynamic)
            continue;
        spot.add(boundsOf(design, {fromBox2d(body->GetPosition()), body->GetAngle()}));
        for (const Shape& shape : design.shapes)
            area += areaOf(shape);
    }
    return area == 0 || area > tuning::kTrueOverlap * spot.size().x * spot.size().y;
}

class Box2dBackend : public Backend {
public:
    explicit Box2dBackend(std::unique_ptr<Box2dWorld> world) : world_(std::move(world)) {}

    Bytes capture() const override { return captureWorld(*world_); }
    SharedState& shared() override { return *world_; }
    void endRest() override { quietSteps_ = 0; }
    bool isSlow() const override { return false; }
    bool isBroken(Slot joint) const override { return world_->broken.contains(joint); }
    std::optional<Halt> crowding() override { return haltFor(crowdAhead(world_->b2)); }
    Motion motionOf(Slot slot) const override { return world_->motionOf(slot); }
    /// The first step that begins with everything asleep may still tidy up contacts.
    bool isAtRest() const override { return quietSteps_ >= 2; }

    void readVelocities(std::span<Velocity> velocities) const override {
        for (Slot slot = 0; slot < velocities.size(); ++slot) {
            const b2Body* body = world_->bodies[slot];
            velocities[slot] =
                body ? Velocity{fromBox2d(body->GetLinearVelocity()), body->GetAngularVelocity()} : Velocity();
        }
    }

    std::unique_ptr<BackendEdit> beginEdit() override {
        endRest();
        return makeBox2dEdit(*world_);
    }

    void moveBodySlot(Slot from, Slot to) override {
        std::vector<b2Body*>& bodies = world_->bodies;
        bodies.resize(std::max<std::size_t>(bodies.size(), to + 1));
        bodies[to] = std::exchange(bodies[from], nullptr);
        bodies[to]->GetUserData().pointer = to;
    }

    void grab(const Grab& grab) override {
        endRest();
        world_->grab(grab);
    }

    /// Box2D wakes the body only if the target has moved. The solver always does.
    void drag(const Drag& drag) override {
        endRest();
        if (const auto held = world_->hands.find(drag.hand); held != world_->hands.end())
            held->second->SetTarget(toBox2d(drag.target));
    }

    void release(std::uint32_t hand) override {
        endRest();
        if (const auto held = world_->hands.extract(hand))
            world_->b2.DestroyJoint(held.mapped());
    }

    /// The key of a broken joint wakes nothing here. In the solver it wakes the joint's bodies.
    void setMotor(Slot slot, const MotorDrive& drive, bool /*hasChanged*/) override {
        if (b2Joint* joint = world_->joints[slot])
            topple::setMotor(*joint, drive);
    }

    std::optional<Halt> step(const StepInput& input) override {
        if (!input.options.pushes.empty())
            endRest();
        std::optional<Halt> halt = isAtRest() ? std::nullopt : crowding();
        if (halt)
            halt->undone = true;
        for (int i = 0; !halt && i < scene().world.subSteps.value_or(1); ++i) {
            if (i > 0 && input.options.stop && input.options.stop())
                return Halt{.requested = true};
            halt = isAtRest() ? std::nullopt : subStep(input);
        }
        return halt || isAtRest() ? halt : finishStep({}, input.events);
    }

    /// The load is that of the last sub-step, and an idle gear has none.
    std::optional<JointLoad> loadOf(Slot slot) const override {
        const b2Joint* joint = world_->joints[slot];
        if (!joint)
            return std::nullopt;
        const Vec2 force = fromBox2d(joint->GetReactionForce(world_->engineStepsPerSecond()));
        return JointLoad{force, joint->GetReactionTorque(world_->engineStepsPerSecond()), tensionIn(*joint, force)};
    }

    std::vector<GrabLine> grabs() const override {
        std::vector<GrabLine> lines;
        lines.reserve(world_->hands.size());
        for (const auto& [hand, joint] : world_->hands)
            lines.push_back(
                {hand, world_->idOf(joint->GetBodyB()), fromBox2d(joint->GetAnchorB()), fromBox2d(joint->GetTarget())});
        return lines;
    }

    std::vector<ContactPoint> contactPoints() const override {
        std::vector<ContactPoint> points;
        for (b2Contact* contact = world_->b2.GetContactList(); contact; contact = contact->GetNext()) {
            const b2Manifold& manifold = *contact->GetManifold();
            b2WorldManifold placed;
            contact->GetWorldManifold(&placed);
            for (int i = 0; i < manifold.pointCount; ++i)
                points.push_back({fromBox2d(placed.points[i]), fromBox2d(placed.normal),
                                  manifold.points[i].normalImpulse * world_->engineStepsPerSecond(),
                                  -manifold.points[i].tangentImpulse * world_->engineStepsPerSecond(),
                                  world_->idOf(contact->GetFixtureA()->GetBody()),
                                  world_->idOf(contact->GetFixtureB()->GetBody())});
        }
        return points;
    }

    std::vector<Touch> touchesOf(const std::set<BodyId>& bodies) const override {
        std::vector<Touch> touches;
        for (const BodyId id : bodies) {
            for (b2ContactEdge* edge = world_->bodies[*scene().bodies.slotOf(id)]->GetContactList(); edge;
                 edge = edge->next) {
                b2Contact& contact = *edge->contact;
                const BodyId other = world_->idOf(edge->other);
                if (!contact.IsTouching() || !contact.IsEnabled() || (other < id && bodies.contains(other)))
                    continue;
                b2Fixture* a = contact.GetFixtureA();
                b2Fixture* b = contact.GetFixtureB();
                b2WorldManifold placed{b2Vec2_zero, {b2Vec2_zero, b2Vec2_zero}};
                contact.GetWorldManifold(&placed);
                touches.push_back({world_->idOf(a->GetBody()), world_->idOf(b->GetBody()), &shapeOf(a), &shapeOf(b),
                                   fromBox2d(placed.normal), fromBox2d(placed.points[0])});
            }
        }
        return touches;
    }

    void diagnose(WorldState& state) const override {
        const float fastest = tuning::kAtSpeedCap * speedCap(scene().world);
        const float quickestSpin = tuning::kAtSpeedCap * spinCap(scene().world);
        for (Slot slot = 0; slot < state.motions.size(); ++slot) {
            const Motion& motion = state.motions[slot];
            if (dot(motion.linearVelocity, motion.linearVelocity) >= fastest * fastest ||
                std::abs(motion.angularVelocity) >= quickestSpin)
                state.fault = {Fault::Kind::AtSpeedCap, scene().bodies.atSlot(slot)->id};
        }
    }

    ItemRefs overlappedSensors(const std::set<BodyId>& bodies) const override {
        ItemRefs lit;
        for (const BodyId id : bodies) {
            const Slot slot = *scene().bodies.slotOf(id);
            for (const b2ContactEdge* edge = world_->bodies[slot]->GetContactList(); edge; edge = edge->next) {
                b2Contact& contact = *edge->contact;
                b2Fixture* own =
                    contact.GetFixtureA()->GetBody() == edge->other ? contact.GetFixtureB() : contact.GetFixtureA();
                if (contact.IsTouching() && own->IsSensor())
                    lit.emplace_back(ItemKind::Shape, number(id),
                                     &shapeOf(own) - scene().bodies.atSlot(slot)->shapes.data());
            }
        }
        return lit;
    }

private:
    std::optional<Halt> subStep(const StepInput& input) {
        Box2dWorld& world = *world_;
        const StepOptions& options = input.options;
        std::optional<ContactLog> log;
        std::optional<SurfaceListener> surfaces;
        if (options.logsContacts || options.recorder)
            log.emplace(world, input);
        else if (input.hasSurfaces || input.rules)
            surfaces.emplace(world, input);
        world.windStrings(true);
        if (input.forces)
            applyForces(*input.forces);
        if (input.forces && options.recorder)
            solver::ForceField::record(input.forces->targets(), *options.recorder, 1.0 / world.engineStepsPerSecond());
        applyPushes(options.pushes);
        world.filter.crowdWatch.beginStep();
        const std::string assertion = guardedStep(world.b2, [&] {
            if (input.hasSensors)
                pairKinematicSensors(world);
            quickStep_.take(world_->b2, 1 / world_->engineStepsPerSecond(), scene().world.velocityIterations,
                            scene().world.positionIterations);
        });
        quickStep_.restoreList(world.b2);
        world.windStrings(false);
        if (input.forces)
            setAddedMasses(*input.forces, 0);
        if (auto halt = haltFor(world.filter.crowdWatch.crowd()))
            return halt;
        if (!assertion.empty())
            return finishStep(assertion, input.events);
        world.breakStrainedJoints(input.events.broken);
        return std::nullopt;
    }

    const Scene& scene() const { return world_->scene; }

    void applyForces(solver::ForceField& forces) {
        using solver::Vec;
        for (solver::ForceTarget& target : forces.targets()) {
            const b2Body& body = *world_->bodies[target.slot];
            target.center = Vec::of(fromBox2d(body.GetWorldCenter()));
            target.rotation = {body.GetTransform().q.c, body.GetTransform().q.s};
            target.localCenter = Vec::of(fromBox2d(body.GetLocalCenter()));
            target.velocity = Vec::of(fromBox2d(body.GetLinearVelocity()));
            target.angularVelocity = body.GetAngularVelocity();
            target.mass = body.GetMass();
            target.inertia = internals::inertiaOf(body);
            target.awake = body.IsAwake();
        }
        forces.applySources(forces.targets());
        forces.applyFluids(forces.targets(), 1.0 / world_->engineStepsPerSecond());
        for (const solver::ForceTarget& target : forces.targets())
            push(*world_->bodies[target.slot], target.force.rounded(), float(target.torque), target.mustWake);
        setAddedMasses(forces, 1);
    }

    /// Between sub-steps the share is 0, so that a body's settings follow from the scene alone.
    void setAddedMasses(solver::ForceField& forces, double share) {
        for (const solver::ForceTarget& target : forces.targets()) {
            if (target.addedMass > 0)
                internals::setAddedMass(*world_->bodies[target.slot], float(share * target.addedMass),
                                        float(share * target.addedInertia));
        }
    }

    void applyPushes(std::span<const Push> pushes) {
        for (const Push& each : pushes) {
            if (const auto slot = scene().bodies.slotOf(each.body); slot && world_->bodies[*slot]->IsEnabled())
                push(*world_->bodies[*slot], each.force, each.torque, true);
        }
    }

    static void push(b2Body& body, Vec2 force, float torque, bool wakes) {
        if (wakes && body.GetType() == b2_dynamicBody)
            body.SetAwake(true); // This also restarts the sleep timer of a body that is awake.
        body.ApplyForceToCenter(toBox2d(force), false);
        body.ApplyTorque(torque, false);
    }

    std::optional<Halt> haltFor(const std::vector<b2Body*>& crowd) const {
        if (crowd.empty())
            return std::nullopt;
        std::vector<BodyId> ids;
        std::ranges::transform(crowd, std::back_inserter(ids), [this](b2Body* body) { return world_->idOf(body); });
        Halt halt = haltForCrowd(scene(), std::move(ids));
        if (!trulyOverlap(crowd, scene()))
            halt.reason = fmt::format("{} are too small and close together for plain accuracy; set it to auto",
                                      describe(halt.bodies, scene()));
        return halt;
    }

    /// Finds runaways, and lists strays in the order of their slots, where the solver goes by id. The assertion is the
    /// one that ended the step, if any.
    std::optional<Halt> finishStep(const std::string& assertion, StepEvents& events) {
        Box2dWorld& world = *world_;
        std::vector<BodyId> runaways;
        bool anyAwake = false;
        for (Slot slot = 0; slot < world.bodies.size(); ++slot) {
            b2Body* body = world.bodies[slot];
            if (!body)
                continue;
            anyAwake |= body->IsAwake() && body->IsEnabled();
            const Motion motion = world.motionOf(slot);
            const bool bounded = isBounded(motion);
            if (bounded && assertion.empty() && std::abs(motion.angle) > kWorldLimit)
                dropWholeTurns(world, *body);
            if (!bounded || std::abs(body->GetAngle()) > kWorldLimit)
                runaways.push_back(world_->idOf(body));
            else if (!isWithinWorld(fromBox2d(body->GetPosition())))
                events.strays.push_back(world_->idOf(body));
        }
        if (!assertion.empty())
            return Halt{
                fmt::format("the physics engine could not solve this step (its check \"{}\" failed)", assertion),
                std::move(runaways)};
        if (!runaways.empty())
            return haltForRunaways(scene(), std::move(runaways));
        quietSteps_ = anyAwake ? 0 : quietSteps_ + 1;
        return std::nullopt;
    }

    std::unique_ptr<Box2dWorld> world_;
    internals::QuickStep quickStep_;
    int quietSteps_ = 0;
};

} // namespace

std::unique_ptr<Backend> makeBox2dBackend(const WorldState& start) {
    const Scene& design = start.scene;
    auto world = std::make_unique<Box2dWorld>(design);
    for (Slot slot = 0; slot < design.bodies.slotCount(); ++slot) {
        if (design.bodies.atSlot(slot))
            world->createBody(slot, start.motions[slot]);
    }
    for (Slot slot = 0; slot < design.joints.slotCount(); ++slot) {
        const Joint* joint = design.joints.atSlot(slot);
        if (start.joints[slot].broken)
            world->broken.insert(slot);
        if (joint && joint->type == JointType::Gear)
            world->gears.insert(slot);
        else if (world->wantsJoint(slot))
            world->createJoint(slot);
    }
    for (const Slot slot : world->gears) {
        if (world->wantsJoint(slot))
            world->createJoint(slot);
    }
    return std::make_unique<Box2dBackend>(std::move(world));
}

std::unique_ptr<Backend> restoreBox2dBackend(const Scene& design, const Bytes& bytes, bool checkNumbers) {
    return std::make_unique<Box2dBackend>(restoreWorld(design, bytes, checkNumbers));
}

} // namespace topple
