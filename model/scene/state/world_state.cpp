#include "model/scene/state/world_state.h"

#include "model/scene/items/winding.h"

namespace topple {

std::string ShownValue::text() const {
    if (const auto* number = std::get_if<double>(&value))
        return numberText(*number, *number == std::floor(*number) ? 15 : 4);
    const auto* flag = std::get_if<bool>(&value);
    return !flag ? std::get<std::string>(value) : *flag ? "true" : "false";
}

const Motion* WorldState::motionOf(BodyId id) const {
    const auto slot = scene.bodies.slotOf(id);
    return slot ? &motions[*slot] : nullptr;
}

const Motion* WorldState::lastMotionOf(BodyId id) const {
    return lost && lost->contains(id) ? &lost->at(id) : motionOf(id);
}

BodyId WorldState::templateOf(BodyId id) const {
    const auto slot = templateIds.empty() ? std::nullopt : scene.bodies.slotOf(id);
    return slot && *slot >= firstSpawnedSlot ? templateIds[*slot - firstSpawnedSlot] : kWorld;
}

const JointReading* WorldState::readingOf(JointId id) const {
    const auto slot = scene.joints.slotOf(id);
    return slot ? &joints[*slot] : nullptr;
}

Transform WorldState::transformOf(BodyId id) const {
    const Motion* motion = motionOf(id);
    return motion ? scene.world.transformOf(motion->pose()) : Transform();
}

Moment WorldState::moment(std::int64_t step) const {
    Moment moment{.step = step};
    for (Slot slot = 0; slot < scene.bodies.slotCount(); ++slot) {
        if (const Body* body = scene.bodies.atSlot(slot); body && body->moves())
            moment.bodies.push_back({body->id, motions[slot]});
    }
    if (lost) {
        for (const auto& [id, motion] : *lost)
            moment.bodies.push_back({id, motion});
    }
    for (const Joint& joint : scene.joints) {
        if (readingOf(joint.id)->broken)
            moment.brokenJoints.push_back(joint.id);
    }
    if (particles) {
        std::map<LiquidId, std::vector<float>> values;
        for (std::size_t i = 0; i < particles->count(); ++i) {
            std::vector<float>& list = values[particles->liquid[i]];
            list.insert(list.end(), {particles->x[i], particles->y[i], particles->vx[i], particles->vy[i]});
        }
        moment.particleSize = particles->size;
        for (const Liquid& liquid : ofKind<Liquid>(scene))
            moment.liquids.push_back({liquid.id, 0, std::move(values[liquid.id])});
    }
    return moment;
}

WorldState WorldState::of(const Scene& design, const Moment& moment, const Masses& masses) {
    WorldState state{.scene = design, .masses = masses ? masses : MassCache().of(design.bodies)};
    state.motions.resize(design.bodies.slotCount());
    state.joints.resize(design.joints.slotCount());
    for (Slot slot = 0; slot < design.bodies.slotCount(); ++slot) {
        if (const Body* body = design.bodies.atSlot(slot))
            state.motions[slot] = possibleMotion(*body, design.world, body->start);
    }
    for (const auto& [id, motion] : moment.bodies) {
        if (const auto slot = design.bodies.slotOf(id); slot && design.bodies.atSlot(*slot)->moves())
            state.motions[*slot] = motion;
    }
    for (const Joint& joint : design.joints)
        state.joints[*design.joints.slotOf(joint.id)] = readJoint(joint, state);
    for (const JointId id : moment.brokenJoints) {
        if (const auto slot = design.joints.slotOf(id))
            state.joints[*slot].broken = true;
    }
    state.awakeCount = std::ranges::count_if(
        design.bodies, [&](const Body& body) { return body.enabled && state.motionOf(body.id)->awake; });
    return state;
}

Motion possibleMotion(const Body& body, const World& world, Motion motion) {
    motion.awake = body.moves() && (motion.awake || !body.allowSleep || !world.allowSleep);
    if (!motion.awake)
        motion.linearVelocity = {};
    if (!motion.awake || body.fixedRotation)
        motion.angularVelocity = 0;
    return motion;
}

JointReading readJoint(const Joint& joint, const WorldState& state) {
    struct End {
        Motion motion;
        Vec2 anchor;
        Vec2 velocity; ///< Of the anchor.
        float mass = 0;
    };
    const auto endAt = [&](BodyId id, Vec2 anchor) {
        const auto slot = state.scene.bodies.slotOf(id);
        if (!slot)
            return End{.anchor = anchor};
        const Motion& motion = state.motions[*slot];
        const MassData& mass = (*state.masses)[*slot];
        const Transform transform = state.scene.world.transformOf(motion.pose());
        const Vec2 turning = perpendicular(transform.rotate(anchor - mass.center)) * motion.angularVelocity;
        return End{motion, transform.toWorld(anchor), motion.linearVelocity + turning, mass.mass};
    };
    const End a = endAt(joint.bodyA, joint.anchorA);
    const End b = endAt(joint.bodyB, joint.anchorB);
    const Vec2 gap = b.anchor - a.anchor;
    const float spin = b.motion.angularVelocity - a.motion.angularVelocity;
    const auto energyAt = [&](float stretch) {
        return springOf(joint, a.mass, b.mass).stiffness * stretch * stretch / 2;
    };

    JointReading reading;
    if (joint.isWound()) {
        const auto [from, to] = stringEndsOf(joint, state);
        reading.position = distance(from, to);
        reading.speed = dot(b.velocity - a.velocity, normalized(to - from));
    } else if (joint.type == JointType::Distance) {
        reading.position = length(gap);
        reading.speed = dot(b.velocity - a.velocity, normalized(gap));
        reading.energy = energyAt(reading.position - joint.length);
    } else if (joint.type == JointType::Prismatic || joint.type == JointType::Wheel) {
        const Vec2 axis = state.transformOf(joint.bodyA).rotate(normalized(joint.axis));
        reading.position = dot(gap, axis);
        reading.speed = joint.type == JointType::Wheel ? spin : dot(b.velocity - a.velocity, axis);
        reading.energy = joint.type == JointType::Wheel ? energyAt(reading.position) : 0;
    } else if (joint.type == JointType::Revolute) {
        reading.position = b.motion.angle - a.motion.angle - joint.referenceAngle;
        reading.speed = spin;
    }
    return reading;
}

std::pair<Vec2, Vec2> stringEndsOf(const Joint& joint, const WorldState& state) {
    const Vec2 hub = state.transformOf(joint.bodyA).toWorld(joint.anchorA);
    const Vec2 end = state.transformOf(joint.bodyB).toWorld(joint.anchorB);
    return {hub + Winding(joint, {}, {}, 0, {end.x - hub.x, end.y - hub.y}).arm(joint), end};
}

double stopwatchTimeOf(const Gauge& stopwatch, const WorldState& state) {
    const auto readingOf = [&](std::optional<GaugeId> id) {
        return id && state.gates.contains(*id) ? state.gates.at(*id) : GateReading();
    };
    const double start = stopwatch.start ? readingOf(stopwatch.start).first : 0;
    const GateReading gate = readingOf(stopwatch.stop);
    const double stop = gate.first > start    ? gate.first
                        : gate.second > start ? gate.second
                        : gate.time > start   ? gate.time
                                              : state.steppedTime;
    return std::isnan(start) ? 0 : stop - start;
}

GaugeReading::GaugeReading(const Gauge& gauge, const WorldState& state) {
    const Transform place = state.transformOf(gauge.body);
    from = place.toWorld(gauge.from);
    way = (gauge.target && gauge.type <= GaugeType::Protractor ? state.transformOf(*gauge.target).origin
                                                               : place.toWorld(gauge.to)) -
          from;
    base = gauge.base + polarAngle({place.cos, place.sin});
    angle = std::remainder(polarAngle(way) - base, 2 * kPi);
}

} // namespace topple
