#include "model/physics/engine.h"

#include "model/physics/assertion_guard.h"
#include "model/physics/capture.h"
#include "model/physics/capture_sections.h"
#include "model/physics/library.h"
#include "model/physics/live_edit.h"
#include "model/physics/live_world.h"
#include "model/physics/whole_turns.h"
#include "model/scene/properties.h"
#include "model/scene/structure.h"
#include "model/scene/warnings.h"

#include <QObject>

#include <ranges>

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

Scene withoutLost(Scene design, const LostBodies& lost) {
    const auto ids = std::views::keys(lost);
    removeWithDependents(design, std::vector(ids.begin(), ids.end()), {});
    return design;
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

Engine::Engine(const Scene& design, const Moment& moment)
    : design_(design), world_(std::make_unique<LiveWorld>(design)) {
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

Engine::Engine(Scene design, std::unique_ptr<LiveWorld> world, LostBodies lost)
    : design_(std::move(design)), world_(std::move(world)) {
    setLost(std::move(lost));
}

Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

QString Engine::version(const QByteArray& capture) {
    return QString("box2d-%1/%2").arg(box2dRelease()).arg(layoutOf(capture));
}

QByteArray Engine::capture() const {
    return joinSections({captureWorld(*world_), lost_ ? *lost_ : LostBodies()});
}

std::optional<Engine> Engine::restore(const Scene& design, const QByteArray& state, bool checkNumbers) {
    std::optional<CaptureSections> sections = splitSections(state);
    const auto canBeLost = [&](BodyId id) { return design.bodies.contains(id) && design.bodies.find(id)->moves(); };
    if (!sections || !std::ranges::all_of(std::views::keys(sections->lost), canBeLost))
        return std::nullopt;
    auto world = restoreWorld(withoutLost(design, sections->lost), sections->world, checkNumbers);
    return world ? std::optional(Engine(design, std::move(world), std::move(sections->lost))) : std::nullopt;
}

std::optional<Engine> Engine::restore(const Scene& design, const QByteArray& state) {
    return restore(design, state, true);
}

Engine Engine::restoreOwn(const Scene& design, const QByteArray& state) {
    return restore(design, state, false).value();
}

void Engine::setLost(LostBodies lost) {
    lost_ = lost.empty() ? nullptr : std::make_shared<const LostBodies>(std::move(lost));
}

void Engine::apply(const Edit& edit) {
    design_ = edit.design;
    quietSteps_ = 0;
    if (!lost_)
        return applyEdit(*world_, edit);
    LostBodies lost = *lost_;
    for (const MotionEdit& motion : edit.motions)
        lost.erase(motion.id);
    std::erase_if(lost, [this](const auto& entry) {
        const Body* body = design_.bodies.find(entry.first);
        return !body || !body->moves();
    });
    applyEdit(*world_, {withoutLost(design_, lost), edit.motions});
    setLost(std::move(lost));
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

std::optional<Halt> Engine::step(const Stop& stop) {
    justLost_.clear();
    if (isAtRest())
        return std::nullopt;
    if (auto halt = crowding()) {
        halt->undone = true;
        return halt;
    }
    if (!stop || !hasLongSteps(design_.world))
        return takeSubSteps({});
    const QByteArray before = capture();
    std::optional<Halt> halt = takeSubSteps(stop);
    if (halt) {
        world_ = std::move(restoreOwn(design_, before).world_);
        halt->undone = true;
    }
    return halt;
}

std::optional<Halt> Engine::takeSubSteps(const Stop& stop) {
    LiveWorld& live = *world_;
    const World& settings = design_.world;
    QString assertion;
    for (int i = 0; i < settings.subSteps && assertion.isEmpty(); ++i) {
        if (i > 0 && stop && stop())
            return Halt{.requested = true};
        live.filter.crowdWatch.beginStep();
        assertion = guardedStep(live.world, 1 / live.engineStepsPerSecond(), settings.velocityIterations,
                                settings.positionIterations);
        if (auto halt = haltForCrowd(design_, live.filter.crowdWatch.crowd()))
            return halt;
        if (assertion.isEmpty())
            live.breakStrainedJoints();
    }
    return finishStep(assertion);
}

std::optional<Halt> Engine::finishStep(const QString& assertion) {
    LiveWorld& live = *world_;
    const auto idOf = [&](b2Body* body) { return design_.bodies.atSlot(slotOf(body))->id; };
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
            design_, std::move(runaways));
    quietSteps_ = anyAwake ? 0 : quietSteps_ + 1;

    std::erase_if(atLimits, [](const b2Body* body) { return withinWorld(body->GetPosition()); });
    if (atLimits.empty())
        return std::nullopt;
    LostBodies lost = lost_ ? *lost_ : LostBodies();
    for (b2Body* body : atLimits) {
        Motion& last = lost[justLost_.emplace_back(idOf(body))] = live.motionOf(slotOf(body));
        last.position = {std::clamp(last.position.x, -kWorldLimit, kWorldLimit),
                         std::clamp(last.position.y, -kWorldLimit, kWorldLimit)};
        last.awake = true;
    }
    setLost(std::move(lost));
    apply(Edit{design_, {}});
    return std::nullopt;
}

bool Engine::isAtRest() const {
    // The first step that begins with everything asleep may still tidy up contacts.
    return quietSteps_ >= 2;
}

Motion Engine::motionOf(Slot slot) const {
    return world_->bodies[slot] ? world_->motionOf(slot) : lost_->at(design_.bodies.atSlot(slot)->id);
}

WorldState Engine::state(bool withContacts) const {
    LiveWorld& live = *world_;
    const Slot bodySlots = scene().bodies.slotCount();
    WorldState state{.scene = live.scene,
                     .motions = std::vector<Motion>(bodySlots),
                     .masses = masses_.of(live.scene.bodies),
                     .lost = lost_};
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
