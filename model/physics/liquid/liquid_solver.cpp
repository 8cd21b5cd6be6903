#include "model/physics/liquid/liquid_solver.h"

#include "model/core/random.h"
#include "model/physics/liquid/liquid_tuning.h"
#include "model/physics/liquid/particle_collisions.h"
#include "model/physics/liquid/uplift.h"
#include "model/scene/items/shape_geometry.h"

#include <bit>
#include <ranges>

namespace topple {

namespace {

namespace liquid = tuning::liquid;

/// The speed of a ripple, which is the unit of the tuning's speeds.
float rippleSpeedOf(const Scene& scene, float particleSize) {
    const float gravity = length(scene.world.gravity);
    return std::sqrt((gravity > 0 ? gravity : kUsualGravity) * particleSize);
}

float topSpeedOf(const Particles& particles) {
    float most = 0;
    for (std::size_t i = 0; i < particles.count(); ++i)
        most = std::max(most, dot(particles.velocity(i), particles.velocity(i)));
    return std::sqrt(most);
}

/// The mean in which each particle counts by its energy, so that a still pool does not hide a jet.
float meanSpeedOf(const Particles& particles) {
    double squares = 0;
    double fourths = 0;
    for (std::size_t i = 0; i < particles.count(); ++i) {
        const double square = dot(particles.velocity(i), particles.velocity(i));
        squares += square;
        fourths += square * square;
    }
    return squares > 0 ? float(std::sqrt(fourths / squares)) : 0;
}

struct MaterialRange {
    float leastDensity = std::numeric_limits<float>::max();
    float greatestDensity = 0;
    float greatestViscosity = 0;
};

MaterialRange materialsOf(const Scene& scene) {
    MaterialRange range;
    for (const Liquid& each : ofKind<Liquid>(scene))
        range = {std::min(range.leastDensity, each.density), std::max(range.greatestDensity, each.density),
                 std::max(range.greatestViscosity, each.viscosity)};
    return range;
}

/// Returns the top speed.
float moveParticles(Particles& particles, float seconds) {
    for (std::size_t i = 0; i < particles.count(); ++i) {
        particles.x[i] += particles.vx[i] * seconds;
        particles.y[i] += particles.vy[i] * seconds;
    }
    return topSpeedOf(particles);
}

void limitSpeeds(Particles& particles, float limit) {
    for (std::size_t i = 0; i < particles.count(); ++i) {
        if (const float square = dot(particles.velocity(i), particles.velocity(i)); !(square <= limit * limit)) {
            const Vec2 slowed = std::isfinite(square) ? particles.velocity(i) * (limit / std::sqrt(square)) : Vec2{};
            particles.vx[i] = slowed.x;
            particles.vy[i] = slowed.y;
        }
    }
}

} // namespace

LiquidSolver::Solid LiquidSolver::solidOf(const Body& body) {
    Solid solid{std::make_shared<const std::vector<ConvexPart>>(partsStoppingLiquid(body)), massOf(body)};
    for (const Shape& shape : body.shapes)
        solid.area += stopsLiquid(shape) ? areaOf(shape) : 0;
    for (const ConvexPart& part : *solid.parts) {
        for (const Vec2 point : part.points)
            solid.reach = std::max(solid.reach, distance(point, solid.mass.center) + part.radius);
    }
    return solid;
}

Particles& LiquidSolver::editParticles() {
    restingOn_ = 0;
    stillTime_ = 0;
    isGridFresh_ = false;
    return particles_;
}

std::vector<Push> LiquidSolver::beginStep(const Engine& engine) {
    const Table<Body>& bodies = engine.scene().bodies;
    before_ = engine.motions();
    std::erase_if(couplings_, [&](const auto& entry) { return !isPushable(bodies.find(entry.first)); });
    if (std::ranges::any_of(couplings_, [&](const auto& entry) { return before_[*bodies.slotOf(entry.first)].awake; }))
        restingOn_ = 0;
    isPushing_ = !isAsleep();
    std::vector<Push> pushes;
    for (const auto& [id, coupling] : couplings_) {
        if (isPushing_)
            pushes.push_back(coupling.pushOn(id));
    }
    return pushes;
}

std::vector<Obstacle> LiquidSolver::obstaclesWithin(const Engine& engine, float distance) {
    const Table<Body>& bodies = engine.scene().bodies;
    const std::vector<Solid>& solids = *solids_.of(bodies);
    const Bounds wet = particles_.bounds();
    const auto seconds = float(engine.scene().timeAt(1));
    std::set<BodyId> geared;
    for (const Joint& joint : engine.scene().joints) {
        if (const auto [a, b] = engine.scene().bodiesOf(joint); joint.type == JointType::Gear)
            geared.insert({a, b});
    }
    std::vector<Obstacle> obstacles;
    for (Slot slot = 0; slot < bodies.slotCount(); ++slot) {
        const Body* body = bodies.atSlot(slot);
        if (!body)
            continue;
        const Solid& solid = solids[slot];
        const Axes from = poseOf(before_[slot], solid.mass.center);
        const Axes to = poseOf(engine.motionOf(slot), solid.mass.center);
        Bounds swept = Bounds::around({from[0], from[1]}, solid.reach + distance);
        swept.add({to[0], to[1]}, solid.reach + distance);
        if ((solid.parts->empty() || !swept.overlaps(wet)) && !couplings_.contains(body->id))
            continue;
        Obstacle& obstacle = obstacles.emplace_back(
            Obstacle{body->id, solid.parts, solid.mass.center, solid.reach, body->type == BodyType::Dynamic, from});
        obstacle.isGeared = geared.contains(body->id);
        obstacle.density = solid.mass.mass / solid.area;
        for (int axis = 0; axis < 3; ++axis)
            obstacle.velocity[axis] = (to[axis] - obstacle.pose[axis]) / seconds;
        obstacle.updatePlace();
    }
    return obstacles;
}

std::uint64_t LiquidSolver::surroundingsOf(const Engine& engine) {
    if (!std::exchange(isGridFresh_, true))
        grid_.sort(particles_, liquid::kSupport * particles_.size);
    std::uint64_t hash = 0;
    const auto add = [&hash](Vec2 values) {
        hash ^= std::bit_cast<std::uint64_t>(values);
        hash = nextRandom(hash);
    };
    const Scene& scene = engine.scene();
    add(scene.world.gravity);
    for (const Liquid& each : ofKind<Liquid>(scene))
        add({each.density, each.viscosity});
    const auto seconds = float(scene.timeAt(1));
    for (const Obstacle& obstacle : obstaclesWithin(engine, particles_.size)) {
        const ConvexPart* last = nullptr;
        const float speed = obstacle.topSpeed(0);
        forEachParticleNear(obstacle, particles_, grid_, particles_.size + speed * seconds,
                            [&](std::uint32_t, const ConvexPart& part) {
                                if (std::exchange(last, &part) == &part)
                                    return;
                                add({part.radius, speed});
                                for (const Vec2 point : part.points)
                                    add(obstacle.place.toWorld(point));
                            });
    }
    return hash | 1;
}

bool LiquidSolver::finishStep(Engine& engine, const Stop& stop) {
    const Scene& scene = engine.scene();
    if (isAsleep() && scene.world.allowSleep && surroundingsOf(engine) == restingOn_)
        return true;
    if (std::exchange(restingOn_, 0) != 0)
        stillTime_ = 0;
    const auto seconds = float(scene.timeAt(1));
    const float travel = (2 * topSpeedOf(particles_) + length(scene.world.gravity) * seconds) * seconds;
    std::vector<Obstacle> obstacles = obstaclesWithin(engine, 4 * particles_.size + travel);
    const float fastestKick =
        liquid::kFastestKick * rippleSpeedOf(scene, particles_.size) + meanSpeedOf(particles_) / 2;
    const auto stepOf = [&](const Obstacle& obstacle) {
        const Slot slot = *scene.bodies.slotOf(obstacle.id);
        return BodyCoupling::Step{before_[slot],
                                  engine.motionOf(slot),
                                  (*solids_.of(scene.bodies))[slot].mass,
                                  scene.world.gravity * scene.bodies.atSlot(slot)->gravityScale,
                                  seconds,
                                  particles_.size,
                                  fastestKick,
                                  isPushing_};
    };
    for (Obstacle& obstacle : obstacles) {
        if (obstacle.isDynamic)
            couplings_[obstacle.id].begin(obstacle, stepOf(obstacle));
    }
    if (!takeSubSteps(scene, obstacles, stop))
        return false;
    for (const Obstacle& obstacle : obstacles) {
        if (obstacle.isDynamic && !couplings_[obstacle.id].finish(obstacle, stepOf(obstacle)))
            couplings_.erase(obstacle.id);
    }
    adaptStiffness(scene);

    const float restlessness = restlessnessOf(engine);
    stillTime_ = restlessness < 1                   ? stillTime_ + seconds
                 : restlessness < liquid::kRestless ? stillTime_ + seconds / liquid::kRestless
                                                    : 0;
    if (stillTime_ >= liquid::kSleepTime)
        fallAsleep(engine);
    return true;
}

void LiquidSolver::fallAsleep(Engine& engine) {
    Edit sleep{engine.scene(), {}};
    for (const BodyId id : std::views::keys(couplings_))
        sleep.motions.push_back({id, {.awake = false}});
    engine.apply(sleep);
    std::ranges::fill(particles_.vx, 0.0F);
    std::ranges::fill(particles_.vy, 0.0F);
    before_ = engine.motions();
    stillTime_ = 0;
    restingOn_ = surroundingsOf(engine);
}

void LiquidSolver::capture(ByteWriter& out) const {
    out.put(particles_.size);
    out.put(bulkModulus_);
    out.put(stillTime_);
    out.put(restingOn_);
    out.putCount(particles_.count());
    for (const auto* values : {&particles_.x, &particles_.y, &particles_.vx, &particles_.vy, &particles_.compression}) {
        for (const float value : *values)
            out.put(value);
    }
    for (const LiquidId id : particles_.liquid)
        out.put(id);
    out.putCount(couplings_.size());
    for (const auto& [id, coupling] : couplings_) {
        out.put(id);
        coupling.capture(out);
    }
}

void LiquidSolver::restore(ByteReader& in, const Scene& scene) {
    particles_.size = in.takeFloat(kWorldLimit);
    bulkModulus_ = in.takeFloat();
    stillTime_ = in.takeFloat();
    restingOn_ = in.take<std::uint64_t>();
    const std::size_t count = in.takeCount();
    ByteReader::require(particles_.size >= 1e-3F && count <= kMaxParticles);
    for (auto* values : {&particles_.x, &particles_.y, &particles_.vx, &particles_.vy, &particles_.compression}) {
        while (values->size() < count)
            values->push_back(in.takeFloat(kWorldLimit));
    }
    while (particles_.count() < count)
        ByteReader::require(scene.contains(particles_.liquid.emplace_back(in.take<LiquidId>())));
    for (std::size_t left = in.takeCount(); left > 0; --left)
        couplings_[in.take<BodyId>()].restore(in);
}

float LiquidSolver::restlessnessOf(const Engine& engine) const {
    const Scene& scene = engine.scene();
    std::vector<float> speeds(particles_.count());
    for (std::size_t i = 0; i < particles_.count(); ++i)
        speeds[i] = length(particles_.velocity(i));
    forEachParticleOf(boundaries_.contacts(), [&](std::span<const ParticleContact> own) {
        if (narrownessOf(own, particles_.size) > 0) // It may be trapped.
            speeds[own.front().particle] = 0;
    });
    float most = speeds.empty() ? 0 : std::ranges::max(speeds);
    bool maySleep = scene.world.allowSleep;
    for (const BodyId id : std::views::keys(couplings_)) {
        const Slot slot = *scene.bodies.slotOf(id);
        const Motion motion = engine.motionOf(slot);
        maySleep &= scene.bodies.atSlot(slot)->allowSleep;
        most = std::max(most, length(motion.linearVelocity) +
                                  std::abs(motion.angularVelocity) * (*solids_.of(scene.bodies))[slot].reach);
    }
    // A thick liquid creeps slowly, and is not at rest for that.
    const float ripple = rippleSpeedOf(scene, particles_.size);
    const float thickness = std::min(10.0F, 1 + materialsOf(scene).greatestViscosity / (ripple * particles_.size));
    return maySleep ? most * thickness / (liquid::kSleepSpeed * ripple) : std::numeric_limits<float>::max();
}

void LiquidSolver::adaptStiffness(const Scene& scene) {
    double sum = 0;
    double squares = 0;
    for (float compression : particles_.compression) {
        compression = std::min(compression, 3 * liquid::kCompression); // No stiffness frees what is trapped.
        sum += compression;
        squares += compression * compression;
    }
    const float excess = sum > 0 ? float(squares / sum) / liquid::kCompression : 0;
    const auto seconds = float(scene.timeAt(1));
    if (excess > 1 || excess < 0.5F)
        bulkModulus_ *= 1 + (excess > 1 ? 3 * std::min(excess - 1, 3.0F) : excess - 0.5F) * std::min(seconds, 0.1F);
}

bool LiquidSolver::takeSubSteps(const Scene& scene, std::span<Obstacle> obstacles, const Stop& stop) {
    const auto seconds = float(scene.timeAt(1));
    const float size = particles_.size;
    const float ripple = rippleSpeedOf(scene, size);
    const MaterialRange materials = materialsOf(scene);

    float speed = topSpeedOf(particles_) + length(scene.world.gravity) * seconds;
    const float pace = size * liquid::kMaxSubSteps / seconds;
    const float sudden = (1 + liquid::kSuddenStiffness) / materials.leastDensity;
    const Vec2 extent = particles_.bounds().size();
    const float depth = std::max(8.0F, std::abs(dot(extent, normalized(scene.world.gravity))) / size);
    const float perDepth = materials.greatestDensity * ripple * ripple / liquid::kCompression;
    if (bulkModulus_ == 0) // At first it is that which a pool at rest would come to.
        bulkModulus_ = 2 * depth * perDepth / 3;
    bulkModulus_ = std::min(std::clamp(bulkModulus_, 8 * perDepth, liquid::kMostStiffening * depth * perDepth),
                            (liquid::kCourant * pace) * (liquid::kCourant * pace) / sudden);
    const float calm = std::max(0.0F, 1 - meanSpeedOf(particles_) / (liquid::kCalmSpeed * ripple));
    const float leastViscosity = liquid::kLeastViscosity * (1 + calm * (liquid::kCalmViscosity - 1)) * ripple * size;
    const float needed = std::max({std::sqrt(bulkModulus_ * sudden) / liquid::kCourant, speed / liquid::kLongestMove,
                                   (materials.greatestViscosity + leastViscosity) / size / liquid::kLargestDiffusion});
    const int subSteps = int(std::clamp(std::ceil(needed * seconds / size), 1.0F, float(liquid::kMaxSubSteps)));
    const float h = seconds / float(subSteps);
    const float soundSpeed = std::sqrt(bulkModulus_ / materials.greatestDensity);
    const Sph::Constants constants{h, bulkModulus_, 0.6F * soundSpeed * liquid::kCompression * size / (ripple * ripple),
                                   materials.leastDensity, scene.world.gravity};
    const auto materialOf = [&](LiquidId id) {
        const Liquid& of = *ofKind<Liquid>(scene).find(id);
        return LiquidMaterial{of.density,
                              std::min(of.viscosity + leastViscosity, liquid::kLargestDiffusion * size * size / h)};
    };

    const float limit = 2 * liquid::kLongestMove * size / h;
    float travelLeft = 0;
    for (int subStep = 0; subStep < subSteps; ++subStep) {
        if (stop && stop())
            return false;
        if (travelLeft <= 0) {
            travelLeft = liquid::kMoveBetweenSorts * size;
            grid_.sort(particles_, liquid::kSupport * size);
            sph_.follow(particles_, grid_, materialOf);
            boundaries_.pair(particles_, grid_, obstacles, travelLeft + liquid::kLongestMove * size,
                             h * float(subSteps - subStep));
        }
        sph_.accelerate(particles_, boundaries_.findContacts(particles_, h), constants);
        if (subStep == 0)
            findUplift(particles_, sph_, boundaries_.contacts(), constants);
        boundaries_.applyPressure(particles_, sph_, obstacles, constants);
        limitSpeeds(particles_, limit);
        collideParticles(particles_, sph_, boundaries_.contacts(), h, liquid::kPushOut * ripple);
        travelLeft -= moveParticles(particles_, h) * h;
        for (Obstacle& obstacle : obstacles) {
            if (obstacle.velocity == Axes{})
                continue;
            for (int axis = 0; axis < 3; ++axis)
                obstacle.pose[axis] += obstacle.velocity[axis] * h;
            obstacle.updatePlace();
        }
    }
    isGridFresh_ = false;
    subSteps_ = subSteps;
    return true;
}

} // namespace topple
