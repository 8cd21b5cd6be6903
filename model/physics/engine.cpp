#include "model/physics/engine.h"

#include "model/core/byte_stream.h"
#include "model/core/processor.h"
#include "model/physics/box2d/box2d_backend.h"
#include "model/physics/common/impulses.h"
#include "model/physics/engine_edit.h"
#include "model/physics/solver/solver_backend.h"
#include "model/scene/validation.h"

namespace topple {
namespace {

std::unique_ptr<Backend> backendFor(const WorldState& start) {
    return start.scene.world.isPlain() ? makeBox2dBackend(start) : makeSolverBackend(start);
}

} // namespace

double costOfStep(const World& world) {
    if (!world.isPlain()) // The solver takes fewer sub-steps in a larger scene, so only a typed number adds cost.
        return std::max(1.0, world.subSteps.value_or(1) / 4.0);
    const auto iterations = [](const World& of) { return of.velocityIterations + of.positionIterations; };
    return double(world.subSteps.value_or(1)) * iterations(world) / iterations({});
}

bool Engine::hasLongSteps() const {
    return (scene().world.subSteps > 1 && costOfStep(scene().world) >= 8) || backend_->isSlow();
}

Engine::Engine(const Scene& design, const Moment& moment) {
    backend_ = backendFor(WorldState::of(design, moment, masses_.of(design.bodies)));
}

Bytes Engine::capture() const {
    return backend_->capture();
}

std::optional<Engine> Engine::restore(const Scene& design, const Bytes& state, Origin origin) {
    try {
        return Engine((design.world.isPlain() ? restoreBox2dBackend : restoreSolverBackend)(design, state,
                                                                                            origin == Origin::Outside));
    } catch (const DamagedBytes&) {
        return std::nullopt;
    }
}

Velocity Engine::velocityChangeOf(BodyId id) const {
    constexpr float kUnknown = std::numeric_limits<float>::quiet_NaN();
    const auto slot = stepped_.slotOf(id);
    return slot ? Velocity{velocitiesAfter_[*slot].linear - velocitiesBefore_[*slot].linear,
                           velocitiesAfter_[*slot].angular - velocitiesBefore_[*slot].angular}
                : Velocity{{kUnknown, kUnknown}, kUnknown};
}

Bytes Engine::captureReadings() const {
    ByteWriter out;
    for (const Body& body : scene().bodies) {
        out.put(velocityChangeOf(body.id).linear.x);
        out.put(velocityChangeOf(body.id).linear.y);
    }
    return out.bytes();
}

Bytes Engine::captureAngularReadings() const {
    ByteWriter out;
    for (const Body& body : scene().bodies)
        out.put(velocityChangeOf(body.id).angular);
    return out.bytes();
}

void Engine::restoreReadings(const Bytes& readings, const Bytes& angular) {
    if (readings.empty())
        return;
    stepped_ = scene().bodies;
    velocitiesAfter_ = velocitiesBefore_ = std::vector<Velocity>(stepped_.slotCount());
    ByteReader in(readings, false);
    for (const Body& body : stepped_)
        velocitiesAfter_[*stepped_.slotOf(body.id)].linear = {in.takeFloat(), in.takeFloat()};
    ByteReader turns(angular, false);
    for (const Body& body : stepped_)
        velocitiesAfter_[*stepped_.slotOf(body.id)].angular = angular.empty() ? NAN : turns.takeFloat();
}

void Engine::apply(const Edit& edit) {
    const Accuracy before = scene().world.accuracy;
    const Table<Body> earlier = scene().bodies;
    applyEdit(*backend_, edit, interrupted_);
    // A centre of mass that moves far on a spinning body may gain more speed than a file can hold.
    Edit braking{scene(), {}};
    for (const Change<Body>& change : scene().bodies.changesSince(earlier)) {
        if (const Vec2 velocity = change.before && change.after ? motionOf(change.slot).linearVelocity : Vec2{};
            !isWithinWorld(velocity))
            braking.motions.push_back({change.id(),
                                       {.velocityX = std::clamp(velocity.x, -kWorldLimit, kWorldLimit),
                                        .velocityY = std::clamp(velocity.y, -kWorldLimit, kWorldLimit)}});
    }
    if (!braking.motions.empty())
        applyEdit(*backend_, braking, interrupted_);
    if (scene().world.accuracy != before)
        changeAccuracy();
}

void Engine::changeAccuracy() {
    const WorldState now = state();
    const std::vector<Input> held = releases();
    std::set<BodyId> all;
    for (const Body& body : scene().bodies)
        all.insert(body.id);
    interrupted_.add(touchesOf(all));
    backend_ = backendFor(now);
    for (const Input& release : held) {
        if (const auto* key = std::get_if<KeyChange>(&release))
            apply(KeyChange{key->key, true});
    }
    for (const GrabLine& grab : now.grabs) {
        apply(Grab{grab.hand, grab.body, now.transformOf(grab.body).toLocal(grab.anchor)});
        apply(Drag{grab.hand, grab.target});
    }
}

const SpecialBodies& Engine::specialBodies() const {
    specialBodies_.follow(scene().bodies);
    return specialBodies_;
}

void Engine::applyImpulse(const Input& input) {
    Edit edit{scene(), {}};
    const auto hit = [&](const Body* body, const auto& after) {
        if (!isPushable(body))
            return;
        const std::optional<PartialMotion> motion = after(motionOf(*scene().bodies.slotOf(body->id)), *body);
        if (motion && problemsOf(motion->appliedTo({})).empty())
            edit.motions.push_back({body->id, *motion});
    };
    if (const auto* kick = std::get_if<Kick>(&input)) {
        hit(scene().bodies.find(kick->body), [&](const Motion& motion, const Body& body) {
            const Transform place = scene().world.transformOf(motion.pose());
            return afterImpulse(motion, place, body, place.toWorld(kick->anchor), kick->impulse);
        });
    } else if (const auto* launch = std::get_if<Launch>(&input)) {
        hit(scene().bodies.find(launch->body), [&](const Motion& motion, const Body&) {
            const Vec2 velocity = motion.linearVelocity + launch->velocity;
            return PartialMotion{.velocityX = velocity.x, .velocityY = velocity.y};
        });
    } else {
        Blast blast = std::get<Blast>(input);
        if (!blast.impulsePerMetre)
            blast.impulsePerMetre =
                suitableStrength(blast, scene().bodies, [this](Slot slot) { return motionOf(slot); });
        for (const Body& each : scene().bodies)
            hit(&each, [&](const Motion& motion, const Body& body) {
                return afterBlast(motion, scene().world.transformOf(motion.pose()), body, blast);
            });
    }
    applyEdit(*backend_, edit, interrupted_);
}

void Engine::apply(const Input& input) {
    if (const auto* grab = std::get_if<Grab>(&input)) {
        if (!isWithinWorld(grab->anchor))
            return;
        backend_->release(grab->hand);
        if (isPushable(scene().bodies.find(grab->body)))
            backend_->grab(*grab);
    } else if (const auto* drag = std::get_if<Drag>(&input)) {
        if (isWithinWorld(drag->target))
            backend_->drag(*drag);
    } else if (const auto* release = std::get_if<Release>(&input)) {
        backend_->release(release->hand);
    } else if (const auto* key = std::get_if<KeyChange>(&input)) {
        setKey(*key);
    } else if (!std::holds_alternative<PointerChange>(input)) {
        applyImpulse(input);
    }
}

void Engine::setKey(const KeyChange& change) {
    std::set<std::string>& keys = backend_->shared().keysDown;
    const std::set<std::string> before = keys;
    if (change.down && !change.key.empty())
        keys.insert(change.key);
    else
        keys.erase(change.key);
    for (Slot slot = 0; slot < scene().joints.slotCount(); ++slot) {
        if (const Joint* joint = scene().joints.atSlot(slot); joint && joint->hasKeys()) {
            const MotorDrive drive(*joint, keys);
            backend_->setMotor(slot, drive, drive != MotorDrive(*joint, before));
        }
    }
    backend_->endRest(); // The key may switch a thrust on.
}

std::vector<Input> Engine::releases() const {
    std::vector<Input> inputs;
    for (const GrabLine& grab : backend_->grabs())
        inputs.emplace_back(Release{grab.hand});
    for (const std::string& key : keysDown())
        inputs.emplace_back(KeyChange{key, false});
    return inputs;
}

void Engine::shiftSlots(Slot first, Slot by) {
    Table<Body>& bodies = backend_->shared().scene.bodies;
    for (Slot slot = bodies.slotCount(); slot-- > first;) {
        if (std::shared_ptr<const Body> body = bodies.sharedAt(slot)) {
            bodies.remove(body->id);
            bodies.putAt(slot + by, std::move(body));
            backend_->moveBodySlot(slot, slot + by);
        }
    }
}

std::optional<Halt> Engine::step(const StepOptions& options) {
    leaveAvxState();
    events_ = {};
    const Table<Body> bodies = scene().bodies;
    std::vector<Velocity> velocities(bodies.slotCount());
    backend_->readVelocities(velocities);
    const SpecialBodies& special = specialBodies();
    std::optional<ContactRules> rules;
    if (!ofKind<Pair>(scene()).empty() || !special.withStaticFriction.empty() || !special.withStickyShapes.empty() ||
        !special.withTracks.empty())
        rules.emplace(scene(), options.trackPlaces);
    if (auto halt = backend_->step({options, forces_.begin(scene(), keysDown(), options.pushes) ? &forces_ : nullptr,
                                    !special.withSurfaces.empty(), !special.withSensors.empty(), events_,
                                    rules ? &*rules : nullptr}))
        return halt;
    if (options.logsContacts)
        interrupted_.correct(scene(), *backend_, events_.contacts);
    else
        interrupted_.clear();
    stepped_ = bodies;
    velocitiesBefore_ = std::move(velocities);
    velocitiesAfter_.resize(bodies.slotCount());
    backend_->readVelocities(velocitiesAfter_);
    return std::nullopt;
}

std::vector<Motion> Engine::motions() const {
    std::vector<Motion> all(scene().bodies.slotCount());
    for (Slot slot = 0; slot < all.size(); ++slot) {
        if (scene().bodies.atSlot(slot))
            all[slot] = motionOf(slot);
    }
    return all;
}

std::vector<ContactEvent> Engine::takeSeparations() {
    std::vector<ContactEvent> separations;
    interrupted_.separateAbsent(scene(), separations);
    return separations;
}

void Engine::readJoints(WorldState& state) const {
    for (Slot slot = 0; slot < state.joints.size(); ++slot) {
        const Joint* joint = scene().joints.atSlot(slot);
        if (!joint)
            continue;
        JointReading& reading = state.joints[slot];
        if (backend_->isBroken(slot)) {
            reading.broken = true;
        } else if (const std::optional<JointLoad> load = backend_->loadOf(slot)) {
            reading = readJoint(*joint, state);
            reading.force = load->force;
            reading.torque = load->torque;
            reading.tension = load->tension;
        }
    }
}

WorldState Engine::state(bool withContacts) const {
    const Table<Body>& bodies = scene().bodies;
    WorldState state{.scene = scene(),
                     .motions = std::vector<Motion>(bodies.slotCount()),
                     .masses = masses_.of(bodies),
                     .accelerations = std::vector<Vec2>(bodies.slotCount()),
                     .joints = std::vector<JointReading>(scene().joints.slotCount())};
    state.angularAccelerations.resize(bodies.slotCount());
    for (Slot slot = 0; slot < bodies.slotCount(); ++slot) {
        const Body* body = bodies.atSlot(slot);
        if (!body)
            continue;
        const bool isActive = (state.motions[slot] = motionOf(slot)).awake && body->enabled;
        state.awakeCount += isActive;
        const Velocity change = isActive ? velocityChangeOf(body->id) : Velocity();
        state.accelerations[slot] = change.linear * float(scene().world.stepsPerSecond);
        state.angularAccelerations[slot] = change.angular * float(scene().world.stepsPerSecond);
    }
    if (bodies.size() <= kMostBodiesWithContactForces)
        state.contactForces = backend_->contactPoints();
    readJoints(state);
    backend_->diagnose(state);
    state.grabs = backend_->grabs();
    if (withContacts)
        state.contacts = backend_->contactPoints();
    state.keysDown = keysDown();
    if (!specialBodies().withSensors.empty()) {
        const ItemRefs lit = backend_->overlappedSensors(specialBodies().withSensors);
        std::ranges::copy(std::set(lit.begin(), lit.end()), std::back_inserter(state.litSensors));
    }
    return state;
}

} // namespace topple
