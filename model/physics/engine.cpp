#include "model/physics/engine.h"

#include "model/physics/assertion_guard.h"
#include "model/physics/capture.h"
#include "model/physics/contact_log.h"
#include "model/physics/live_edit.h"
#include "model/physics/live_world.h"
#include "model/physics/whole_turns.h"
#include "model/scene/warnings.h"

#include <QObject>

namespace topple {
namespace {

/// False for NaN too.
bool withinWorld(b2Vec2 vector, float scalar = 0) {
    return std::abs(vector.x) <= kWorldLimit && std::abs(vector.y) <= kWorldLimit && std::abs(scalar) <= kWorldLimit;
}

/// Whether it can have passed the edge by moving, where a joint that blows up flings it anywhere.
bool isNearWorld(b2Vec2 position) {
    constexpr float kReach = 1.1F * kWorldLimit;
    return std::abs(position.x) <= kReach && std::abs(position.y) <= kReach;
}

Halt haltNaming(const QString& pattern, const Scene& scene, std::vector<BodyId> bodies) {
    return {pattern.arg(describe(bodies, scene)), std::move(bodies)};
}

std::optional<Halt> haltForCrowd(const Scene& scene, const std::vector<b2Body*>& crowd) {
    if (crowd.empty())
        return std::nullopt;
    std::set<BodyId> ids;
    for (b2Body* body : crowd)
        ids.insert(scene.bodies.atSlot(slotOf(body))->id);
    return haltNaming(QObject::tr("too many shapes overlap on one spot to be simulated; spread out %1"), scene,
                      {ids.begin(), ids.end()});
}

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

} // namespace

double costOfStep(const World& world) {
    const auto iterations = [](const World& of) { return of.velocityIterations + of.positionIterations; };
    return double(world.subSteps) * iterations(world) / iterations({});
}

bool hasLongSteps(const World& world) {
    return world.subSteps > 1 && costOfStep(world) >= 8;
}

Engine::Engine(const Scene& design, const Moment& moment) : world_(std::make_unique<LiveWorld>(design)) {
    LiveWorld& live = *world_;
    const WorldState start = WorldState::of(design, moment, masses_.of(design.bodies));
    for (Slot slot = 0; slot < design.bodies.slotCount(); ++slot) {
        if (design.bodies.atSlot(slot))
            live.createBody(slot, start.motions[slot]);
    }
    for (Slot slot = 0; slot < design.joints.slotCount(); ++slot) {
        const Joint* joint = design.joints.atSlot(slot);
        if (start.joints[slot].broken)
            live.broken.insert(slot);
        if (joint && joint->type == JointType::Gear)
            live.gears.insert(slot);
        else if (live.wantsJoint(slot))
            live.createJoint(slot);
    }
    for (const Slot slot : live.gears) {
        if (live.wantsJoint(slot))
            live.createJoint(slot);
    }
}

Engine::Engine(std::unique_ptr<LiveWorld> world) : world_(std::move(world)) {}

Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

QByteArray Engine::capture() const {
    return captureWorld(*world_);
}

std::optional<Engine> Engine::restore(const Scene& design, const QByteArray& state, Origin origin) {
    auto world = restoreWorld(design, state, origin == Origin::Outside);
    return world ? std::optional(Engine(std::move(world))) : std::nullopt;
}

const Scene& Engine::scene() const {
    return world_->scene;
}

void Engine::apply(const Edit& edit) {
    quietSteps_ = 0;
    applyEdit(*world_, edit);
}

void Engine::shiftSlots(Slot first, Slot by) {
    world_->shiftBodies(first, by);
}

void Engine::apply(const Input& input) {
    if (const auto* grab = std::get_if<Grab>(&input); grab && withinWorld(toBox2d(grab->anchor))) {
        world_->grab(*grab);
    } else if (const auto* drag = std::get_if<Drag>(&input); drag && withinWorld(toBox2d(drag->target))) {
        if (const auto hand = world_->hands.find(drag->hand); hand != world_->hands.end())
            hand->second->SetTarget(toBox2d(drag->target));
    } else if (const auto* release = std::get_if<Release>(&input)) {
        world_->release(release->hand);
    } else if (const auto* key = std::get_if<KeyChange>(&input)) {
        world_->setKey(*key);
    }
    quietSteps_ = 0;
}

std::vector<Input> Engine::releases() const {
    std::vector<Input> inputs;
    inputs.reserve(world_->hands.size() + world_->keysDown.size());
    for (const auto& [hand, joint] : world_->hands)
        inputs.emplace_back(Release{hand});
    for (const QString& key : world_->keysDown)
        inputs.emplace_back(KeyChange{key, false});
    return inputs;
}

std::optional<Halt> Engine::crowding() const {
    return haltForCrowd(scene(), crowdAhead(world_->world));
}

std::optional<Halt> Engine::step(const StepOptions& options) {
    events_ = {};
    if (auto halt = isAtRest() ? std::nullopt : crowding()) {
        halt->undone = true;
        return halt;
    }
    LiveWorld& live = *world_;
    const World& settings = scene().world;
    QString assertion;
    for (int i = 0; i < settings.subSteps && assertion.isEmpty(); ++i) {
        if (i > 0 && options.stop && options.stop())
            return Halt{.requested = true};
        if (options.beforeSubStep)
            options.beforeSubStep();
        if (isAtRest())
            continue;
        std::optional<ContactLog> log;
        if (options.logsContacts)
            log.emplace(live, events_.contacts);
        live.filter.crowdWatch.beginStep();
        assertion = guardedStep(live.world, 1 / live.engineStepsPerSecond(), settings.velocityIterations,
                                settings.positionIterations);
        if (auto halt = haltForCrowd(scene(), live.filter.crowdWatch.crowd()))
            return halt;
        if (assertion.isEmpty())
            live.breakStrainedJoints();
    }
    return isAtRest() ? std::nullopt : finishStep(assertion);
}

std::optional<Halt> Engine::finishStep(const QString& assertion) {
    LiveWorld& live = *world_;
    const auto idOf = [&](b2Body* body) { return scene().bodies.atSlot(slotOf(body))->id; };
    std::vector<b2Body*> atLimits;
    bool anyAwake = false;
    for (b2Body* body : live.bodies) {
        if (!body)
            continue;
        anyAwake |= body->IsAwake() && body->IsEnabled();
        if (!withinWorld(body->GetPosition(), body->GetAngle()) ||
            !withinWorld(body->GetLinearVelocity(), body->GetAngularVelocity()))
            atLimits.push_back(body);
    }
    std::vector<BodyId> runaways;
    for (b2Body* body : atLimits) {
        const bool sound = isNearWorld(body->GetPosition()) && isNearWorld({body->GetAngle(), 0}) &&
                           withinWorld(body->GetLinearVelocity(), body->GetAngularVelocity());
        if (sound && assertion.isEmpty() && std::abs(body->GetAngle()) > kWorldLimit)
            dropWholeTurns(live, *body);
        if (!sound || std::abs(body->GetAngle()) > kWorldLimit)
            runaways.push_back(idOf(body));
    }
    if (!assertion.isEmpty())
        return Halt{
            QObject::tr("the physics engine could not solve this step (its check \"%1\" failed)").arg(assertion),
            std::move(runaways)};
    if (!runaways.empty())
        return haltNaming(
            QObject::tr("%1 ran away: a position, angle or speed leapt past 1,000,000 or stopped being a number"),
            scene(), std::move(runaways));
    quietSteps_ = anyAwake ? 0 : quietSteps_ + 1;

    for (b2Body* body : atLimits) {
        if (!withinWorld(body->GetPosition()))
            events_.strays.push_back(idOf(body));
    }
    return std::nullopt;
}

bool Engine::isAtRest() const {
    // The first step that begins with everything asleep may still tidy up contacts.
    return quietSteps_ >= 2;
}

Motion Engine::motionOf(Slot slot) const {
    return world_->motionOf(slot);
}

WorldState Engine::state(bool withContacts) const {
    LiveWorld& live = *world_;
    const Slot bodySlots = scene().bodies.slotCount();
    WorldState state{
        .scene = live.scene, .motions = std::vector<Motion>(bodySlots), .masses = masses_.of(live.scene.bodies)};
    constexpr float kNearly = 0.999F;
    const float fastest = kNearly * speedCap(scene().world);
    const float quickestSpin = kNearly * spinCap(scene().world);
    for (Slot slot = 0; slot < bodySlots; ++slot) {
        if (!live.bodies[slot])
            continue;
        const Motion& motion = state.motions[slot] = live.motionOf(slot);
        state.awakeCount += motion.awake && live.bodies[slot]->IsEnabled();
        if (dot(motion.linearVelocity, motion.linearVelocity) >= fastest * fastest ||
            std::abs(motion.angularVelocity) >= quickestSpin)
            state.atSpeedCap = scene().bodies.atSlot(slot)->id;
    }

    state.joints.resize(scene().joints.slotCount());
    for (Slot slot = 0; slot < state.joints.size(); ++slot) {
        if (const b2Joint* joint = live.joints[slot]) {
            JointReading& reading = state.joints[slot] = readJoint(*scene().joints.atSlot(slot), state);
            reading.force = fromBox2d(joint->GetReactionForce(live.engineStepsPerSecond()));
            reading.torque = joint->GetReactionTorque(live.engineStepsPerSecond());
        }
    }
    for (const Slot slot : live.broken)
        state.joints[slot].broken = true;
    for (const auto& [hand, joint] : live.hands)
        state.grabs.push_back({hand, scene().bodies.atSlot(slotOf(joint->GetBodyB()))->id,
                               fromBox2d(joint->GetAnchorB()), fromBox2d(joint->GetTarget())});
    if (withContacts)
        state.contacts = contactPointsOf(live);
    return state;
}

} // namespace topple
