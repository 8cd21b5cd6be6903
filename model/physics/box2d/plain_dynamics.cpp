#include "model/physics/box2d/plain_dynamics.h"

#include "model/physics/box2d/assertion_guard.h"
#include "model/physics/box2d/capture.h"
#include "model/physics/box2d/contact_log.h"
#include "model/physics/box2d/internals.h"
#include "model/physics/box2d/live_edit.h"
#include "model/physics/box2d/live_world.h"
#include "model/physics/box2d/whole_turns.h"
#include "model/physics/common/force_field.h"
#include "model/scene/diagnostics/warnings.h"
#include "model/scene/shape_geometry.h"

#include <QObject>

namespace topple {
namespace {

std::vector<ContactPoint> contactPointsOf(LiveWorld& live) {
    std::vector<ContactPoint> points;
    for (const b2Contact* contact = live.world.GetContactList(); contact; contact = contact->GetNext()) {
        const b2Manifold& manifold = *contact->GetManifold();
        b2WorldManifold placed;
        contact->GetWorldManifold(&placed);
        for (int i = 0; i < manifold.pointCount; ++i)
            points.push_back({fromBox2d(placed.points[i]), fromBox2d(placed.normal),
                              manifold.points[i].normalImpulse * live.engineStepsPerSecond()});
    }
    return points;
}

/// From Box2D's reaction force, which for a pulley points away from the wheel.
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
    return area == 0 || area > 1.5 * spot.size().x * spot.size().y;
}

class PlainDynamics : public Dynamics {
public:
    explicit PlainDynamics(std::unique_ptr<LiveWorld> world) : live_(std::move(world)) {}

    QByteArray capture() const override { return captureWorld(*live_); }
    const Scene& scene() const override { return live_->scene; }
    void shiftSlots(Slot first, Slot by) override { live_->shiftBodies(first, by); }
    std::optional<Halt> crowding() override { return haltFor(crowdAhead(live_->world)); }
    Motion motionOf(Slot slot) const override { return live_->motionOf(slot); }
    /// The first step that begins with everything asleep may still tidy up contacts.
    bool isAtRest() const override { return quietSteps_ >= 2; }

    void readVelocities(std::span<Vec2> velocities) const override {
        for (Slot slot = 0; slot < velocities.size(); ++slot)
            velocities[slot] = live_->bodies[slot] ? fromBox2d(live_->bodies[slot]->GetLinearVelocity()) : Vec2();
    }

    void apply(const Edit& edit) override {
        quietSteps_ = 0;
        applyEdit(*live_, edit);
    }

    void apply(const Input& input) override {
        if (const auto* grab = std::get_if<Grab>(&input)) {
            live_->grab(*grab);
        } else if (const auto* drag = std::get_if<Drag>(&input)) {
            if (const auto hand = live_->hands.find(drag->hand); hand != live_->hands.end())
                hand->second->SetTarget(toBox2d(drag->target));
        } else if (const auto* release = std::get_if<Release>(&input)) {
            live_->release(release->hand);
        } else {
            live_->setKey(std::get<KeyChange>(input));
        }
        quietSteps_ = 0;
    }

    std::vector<Input> releases() const override { return releasesOf(live_->hands); }

    std::optional<Halt> step(const StepOptions& options, const Roster& roster, StepEvents& events) override {
        if (!options.pushes.empty())
            quietSteps_ = 0;
        if (auto halt = isAtRest() ? std::nullopt : crowding()) {
            halt->undone = true;
            return halt;
        }
        LiveWorld& live = *live_;
        const World& settings = scene().world;
        QString assertion;
        const bool hasForces = forces_.begin(scene(), live.keysDown);
        const bool hasSurfaces = !roster.withSurfaces.empty();
        for (int i = 0; i < settings.subSteps.value_or(1) && assertion.isEmpty(); ++i) {
            if (i > 0 && options.stop && options.stop())
                return Halt{.requested = true};
            if (isAtRest())
                continue;
            std::optional<ContactLog> log;
            std::optional<SurfaceListener> surfaces;
            if (options.logsContacts || options.ledger)
                log.emplace(live, hasSurfaces, events.contacts, options.ledger);
            else if (hasSurfaces)
                surfaces.emplace(live.world, true);
            if (hasForces)
                applyForces();
            if (options.ledger)
                forces_.enterIn(*options.ledger, 1.0 / live.engineStepsPerSecond());
            applyPushes(options.pushes);
            live.filter.crowdWatch.beginStep();
            assertion = guardedStep(live.world, [this, &settings] {
                quickStep_.take(live_->world, 1 / live_->engineStepsPerSecond(), settings.velocityIterations,
                                settings.positionIterations);
            });
            quickStep_.restoreList(live.world);
            if (auto halt = haltFor(live.filter.crowdWatch.crowd()))
                return halt;
            if (assertion.isEmpty())
                live.breakStrainedJoints(events.broken);
        }
        return isAtRest() ? std::nullopt : finishStep(assertion, events);
    }

    void describe(WorldState& state, bool withContacts) const override {
        LiveWorld& live = *live_;
        constexpr float kNearly = 0.999F;
        const float fastest = kNearly * speedCap(scene().world);
        const float quickestSpin = kNearly * spinCap(scene().world);
        for (Slot slot = 0; slot < state.motions.size(); ++slot) {
            const Motion& motion = state.motions[slot];
            if (dot(motion.linearVelocity, motion.linearVelocity) >= fastest * fastest ||
                std::abs(motion.angularVelocity) >= quickestSpin)
                state.fault = {Fault::Kind::AtSpeedCap, scene().bodies.atSlot(slot)->id};
        }
        for (Slot slot = 0; slot < state.joints.size(); ++slot) {
            if (const b2Joint* joint = live.joints[slot]) {
                JointReading& reading = state.joints[slot] = readJoint(*scene().joints.atSlot(slot), state);
                reading.force = fromBox2d(joint->GetReactionForce(live.engineStepsPerSecond()));
                reading.torque = joint->GetReactionTorque(live.engineStepsPerSecond());
                reading.tension = tensionIn(*joint, reading.force);
            }
        }
        for (const Slot slot : live.broken)
            state.joints[slot].broken = true;
        for (const auto& [hand, joint] : live.hands)
            state.grabs.push_back(
                {hand, live_->idOf(joint->GetBodyB()), fromBox2d(joint->GetAnchorB()), fromBox2d(joint->GetTarget())});
        if (withContacts)
            state.contacts = contactPointsOf(live);
    }

    const std::set<QString>& keysDown() const override { return live_->keysDown; }

    ItemRefs litSensors(const std::set<BodyId>& bodies) const override {
        ItemRefs lit;
        for (const BodyId id : bodies) {
            const Slot slot = *scene().bodies.slotOf(id);
            for (const b2ContactEdge* edge = live_->bodies[slot]->GetContactList(); edge; edge = edge->next) {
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
    void applyForces() {
        using solver::Vec;
        for (solver::Subject& subject : forces_.subjects()) {
            const b2Body& body = *live_->bodies[subject.slot];
            subject.center = Vec::of(fromBox2d(body.GetWorldCenter()));
            subject.turn = {body.GetTransform().q.c, body.GetTransform().q.s};
            subject.localCenter = Vec::of(fromBox2d(body.GetLocalCenter()));
            subject.velocity = Vec::of(fromBox2d(body.GetLinearVelocity()));
            subject.spin = body.GetAngularVelocity();
            subject.mass = body.GetMass();
            subject.inertia = internals::inertiaOf(body);
            subject.awake = body.IsAwake();
        }
        forces_.act(1.0 / live_->engineStepsPerSecond());
        for (const solver::Subject& subject : forces_.subjects())
            push(*live_->bodies[subject.slot], subject.force.rounded(), float(subject.torque), subject.mustWake);
    }

    void applyPushes(std::span<const Push> pushes) {
        for (const auto& [id, force, torque] : pushes) {
            if (const auto slot = scene().bodies.slotOf(id); slot && live_->bodies[*slot]->IsEnabled())
                push(*live_->bodies[*slot], force, torque, true);
        }
    }

    static void push(b2Body& body, Vec2 force, float torque, bool wakes) {
        if (wakes && body.GetType() == b2_dynamicBody)
            body.SetAwake(true); // Also if it is, so that it stays so.
        body.ApplyForceToCenter(toBox2d(force), false);
        body.ApplyTorque(torque, false);
    }

    std::optional<Halt> haltFor(const std::vector<b2Body*>& crowd) const {
        if (crowd.empty())
            return std::nullopt;
        std::vector<BodyId> ids;
        std::ranges::transform(crowd, std::back_inserter(ids), [this](b2Body* body) { return live_->idOf(body); });
        Halt halt = haltForCrowd(scene(), std::move(ids));
        if (!trulyOverlap(crowd, scene()))
            halt.reason = QObject::tr("%1 are too small and close together for plain accuracy; set it to auto")
                              .arg(topple::describe(halt.bodies, scene()));
        return halt;
    }

    /// Deals with bodies at the world's limits. The assertion is the one that ended the step, if any.
    std::optional<Halt> finishStep(const QString& assertion, StepEvents& events) {
        LiveWorld& live = *live_;
        std::vector<BodyId> runaways;
        bool anyAwake = false;
        for (Slot slot = 0; slot < live.bodies.size(); ++slot) {
            b2Body* body = live.bodies[slot];
            if (!body)
                continue;
            anyAwake |= body->IsAwake() && body->IsEnabled();
            const Motion motion = live.motionOf(slot);
            const bool sound = isSound(motion);
            if (sound && assertion.isEmpty() && std::abs(motion.angle) > kWorldLimit)
                dropWholeTurns(live, *body);
            if (!sound || std::abs(body->GetAngle()) > kWorldLimit)
                runaways.push_back(live_->idOf(body));
            else if (!isWithinWorld(fromBox2d(body->GetPosition())))
                events.strays.push_back(live_->idOf(body));
        }
        if (!assertion.isEmpty())
            return Halt{
                QObject::tr("the physics engine could not solve this step (its check \"%1\" failed)").arg(assertion),
                std::move(runaways)};
        if (!runaways.empty())
            return haltForRunaways(scene(), std::move(runaways));
        quietSteps_ = anyAwake ? 0 : quietSteps_ + 1;
        return std::nullopt;
    }

    std::unique_ptr<LiveWorld> live_;
    internals::QuickStep quickStep_;
    solver::ForceField forces_;
    int quietSteps_ = 0;
};

} // namespace

std::unique_ptr<Dynamics> makePlainDynamics(const WorldState& start) {
    const Scene& design = start.scene;
    auto live = std::make_unique<LiveWorld>(design);
    for (Slot slot = 0; slot < design.bodies.slotCount(); ++slot) {
        if (design.bodies.atSlot(slot))
            live->createBody(slot, start.motions[slot]);
    }
    for (Slot slot = 0; slot < design.joints.slotCount(); ++slot) {
        const Joint* joint = design.joints.atSlot(slot);
        if (start.joints[slot].broken)
            live->broken.insert(slot);
        if (joint && joint->type == JointType::Gear)
            live->gears.insert(slot);
        else if (live->wantsJoint(slot))
            live->createJoint(slot);
    }
    for (const Slot slot : live->gears) {
        if (live->wantsJoint(slot))
            live->createJoint(slot);
    }
    return std::make_unique<PlainDynamics>(std::move(live));
}

std::unique_ptr<Dynamics> restorePlainDynamics(const Scene& design, const QByteArray& bytes, bool checkNumbers) {
    return std::make_unique<PlainDynamics>(restoreWorld(design, bytes, checkNumbers));
}

} // namespace topple
