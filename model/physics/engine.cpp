#include "model/physics/engine.h"

#include "model/core/byte_stream.h"
#include "model/physics/box2d/plain_dynamics.h"
#include "model/physics/common/blows.h"
#include "model/physics/solver/solver.h"
#include "model/scene/validation.h"

namespace topple {
namespace {

std::unique_ptr<Dynamics> dynamicsFor(const WorldState& start) {
    return start.scene.world.isPlain() ? makePlainDynamics(start) : makeSolver(start);
}

} // namespace

double costOfStep(const World& world) {
    if (!world.isPlain()) // Those that it chooses itself are few where they are dear.
        return std::max(1.0, world.subSteps.value_or(1) / 4.0);
    const auto iterations = [](const World& of) { return of.velocityIterations + of.positionIterations; };
    return double(world.subSteps.value_or(1)) * iterations(world) / iterations({});
}

bool hasLongSteps(const World& world) {
    return world.subSteps > 1 && costOfStep(world) >= 8;
}

Engine::Engine(const Scene& design, const Moment& moment) {
    dynamics_ = dynamicsFor(WorldState::of(design, moment, masses_.of(design.bodies)));
}

QByteArray Engine::capture() const {
    return dynamics_->capture();
}

std::optional<Engine> Engine::restore(const Scene& design, const QByteArray& state, Origin origin) {
    try {
        return Engine(
            (design.world.isPlain() ? restorePlainDynamics : restoreSolver)(design, state, origin == Origin::Outside));
    } catch (const DamagedBytes&) {
        return std::nullopt;
    }
}

Vec2 Engine::accelerationOf(BodyId id) const {
    constexpr float kUnknown = std::numeric_limits<float>::quiet_NaN();
    const auto slot = stepped_.slotOf(id);
    return slot ? (velocitiesAfter_[*slot] - velocitiesBefore_[*slot]) * float(scene().world.stepsPerSecond)
                : Vec2{kUnknown, kUnknown};
}

QByteArray Engine::captureReadings() const {
    ByteWriter out;
    for (const Body& body : scene().bodies) {
        const auto slot = stepped_.slotOf(body.id);
        const Vec2 change = slot ? velocitiesAfter_[*slot] - velocitiesBefore_[*slot] : accelerationOf(body.id);
        out.put(change.x);
        out.put(change.y);
    }
    return out.bytes();
}

void Engine::restoreReadings(const QByteArray& readings) {
    if (readings.isEmpty())
        return;
    stepped_ = scene().bodies;
    velocitiesAfter_ = velocitiesBefore_ = std::vector<Vec2>(stepped_.slotCount());
    ByteReader in(readings, false);
    for (const Body& body : stepped_)
        velocitiesAfter_[*stepped_.slotOf(body.id)] = {in.takeFloat(), in.takeFloat()};
}

void Engine::apply(const Edit& edit) {
    const Accuracy before = scene().world.accuracy;
    const Table<Body> earlier = scene().bodies;
    dynamics_->apply(edit);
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
        dynamics_->apply(braking);
    if (scene().world.accuracy != before)
        changeAccuracy();
}

void Engine::changeAccuracy() {
    const WorldState now = state();
    const std::vector<Input> held = releases();
    dynamics_ = dynamicsFor(now);
    for (const Input& release : held) {
        if (const auto* key = std::get_if<KeyChange>(&release))
            apply(KeyChange{key->key, true});
    }
    for (const GrabLine& grab : now.grabs) {
        apply(Grab{grab.hand, grab.body, now.transformOf(grab.body).toLocal(grab.anchor)});
        apply(Drag{grab.hand, grab.target});
    }
}

const Roster& Engine::roster() const {
    roster_.follow(scene().bodies);
    return roster_;
}

void Engine::strike(const Input& blow) {
    Edit edit{scene(), {}};
    const auto hit = [&](const Body* body, const auto& after) {
        if (!body || body->type != BodyType::Dynamic || !body->enabled)
            return;
        const std::optional<PartialMotion> motion = after(motionOf(*scene().bodies.slotOf(body->id)), *body);
        if (motion && problemsOf(motion->appliedTo({})).empty())
            edit.motions.push_back({body->id, *motion});
    };
    if (const auto* kick = std::get_if<Kick>(&blow)) {
        hit(scene().bodies.find(kick->body), [&](const Motion& motion, const Body& body) {
            return afterImpulse(motion, body, motion.transform().toWorld(kick->anchor), kick->impulse);
        });
    } else if (const auto* launch = std::get_if<Launch>(&blow)) {
        hit(scene().bodies.find(launch->body), [&](const Motion& motion, const Body&) {
            const Vec2 velocity = motion.linearVelocity + launch->velocity;
            return PartialMotion{.velocityX = velocity.x, .velocityY = velocity.y};
        });
    } else {
        Blast blast = std::get<Blast>(blow);
        if (!blast.impulsePerMetre)
            blast.impulsePerMetre =
                suitableStrength(blast, scene().bodies, [this](Slot slot) { return motionOf(slot); });
        for (const Body& each : scene().bodies)
            hit(&each, [&](const Motion& motion, const Body& body) { return afterBlast(motion, body, blast); });
    }
    dynamics_->apply(edit);
}

void Engine::apply(const Input& input) {
    if (std::holds_alternative<Kick>(input) || std::holds_alternative<Blast>(input) ||
        std::holds_alternative<Launch>(input))
        return strike(input);
    const auto* grab = std::get_if<Grab>(&input);
    const auto* drag = std::get_if<Drag>(&input);
    if (isWithinWorld(grab ? grab->anchor : drag ? drag->target : Vec2()))
        dynamics_->apply(input);
}

std::optional<Halt> Engine::step(const StepOptions& options) {
    events_ = {};
    const Table<Body> bodies = scene().bodies;
    std::vector<Vec2> velocities(bodies.slotCount());
    dynamics_->readVelocities(velocities);
    if (auto halt = dynamics_->step(options, roster(), events_))
        return halt;
    stepped_ = bodies;
    velocitiesBefore_ = std::move(velocities);
    velocitiesAfter_.resize(bodies.slotCount());
    dynamics_->readVelocities(velocitiesAfter_);
    return std::nullopt;
}

WorldState Engine::state(bool withContacts) const {
    const Table<Body>& bodies = scene().bodies;
    WorldState state{.scene = scene(),
                     .motions = std::vector<Motion>(bodies.slotCount()),
                     .masses = masses_.of(bodies),
                     .accelerations = std::vector<Vec2>(bodies.slotCount()),
                     .joints = std::vector<JointReading>(scene().joints.slotCount())};
    for (Slot slot = 0; slot < bodies.slotCount(); ++slot) {
        const Body* body = bodies.atSlot(slot);
        if (!body)
            continue;
        const bool isActive = (state.motions[slot] = motionOf(slot)).awake && body->enabled;
        state.awakeCount += isActive;
        if (isActive)
            state.accelerations[slot] = accelerationOf(body->id);
    }
    dynamics_->describe(state, withContacts);
    state.keysDown = keysDown();
    if (!roster().withSensors.empty()) {
        const ItemRefs lit = dynamics_->litSensors(roster().withSensors);
        std::ranges::copy(std::set(lit.begin(), lit.end()), std::back_inserter(state.litSensors));
    }
    return state;
}

} // namespace topple
