#include "model/systems/emitters.h"

#include "model/core/random.h"
#include "model/run/run.h"

namespace topple {
namespace {

bool emits(const Emitter& emitter, const Run& run) {
    const Body* carrier = run.scene().bodies.find(emitter.body);
    return emitter.enabled && emitter.rate > 0 && (!carrier || carrier->enabled) &&
           (emitter.key.empty() || run.engine().keysDown().contains(emitter.key));
}

/// The motion of the copy that was due so many seconds ago.
Motion launchOf(const Emitter& emitter, const Run& run, std::int64_t number, float age) {
    std::uint64_t state = std::uint64_t(emitter.seed) << 32 | topple::number(emitter.id);
    state = nextRandom(state) + std::uint64_t(number);
    state = nextRandom(state);
    const auto draw = [&state] { return float(fractionOf(nextRandom(state))); };
    const float size = emitter.spread * std::sqrt(draw());
    const World& world = run.scene().world;
    const Vec2 scatter = world.transformOf({{}, 2 * kPi * draw()}).rotate({size, 0});
    const Vec2 across = emitter.velocity == Vec2{} ? Vec2{1, 0} : perpendicular(normalized(emitter.velocity));

    const Motion carrier = run.motionOf(emitter.body).value_or(Motion{});
    const Transform place = world.transformOf(carrier.pose());
    const Vec2 local = emitter.position + across * (emitter.width * (draw() - 0.5F));
    const Vec2 velocity = place.rotate(emitter.velocity + scatter);
    const Body* body = run.scene().bodies.find(emitter.body);
    const Vec2 arm = place.rotate(local - (body ? massOf(*body).center : Vec2{}));
    const Motion& start = run.design().bodies.find(emitter.templateId)->start;
    return {place.toWorld(local) + velocity * age, start.angle + carrier.angle,
            velocity + carrier.linearVelocity + perpendicular(arm) * carrier.angularVelocity, start.angularVelocity};
}

} // namespace

std::optional<Halt> Emitters::beforeStep(Run& run) {
    const Table<Emitter> emitters = ofKind<Emitter>(run.scene());
    if (emitters.empty())
        return std::nullopt;
    const double stepsPerSecond = run.scene().world.stepsPerSecond;
    std::map<EmitterId, std::vector<std::pair<std::int64_t, BodyId>>> copiesByEmitter;
    run.population().spawnedBodies().forEach([&](const Body& body, const SpawnInfo& spawnInfo) {
        if (spawnInfo.emitter)
            copiesByEmitter[*spawnInfo.emitter].emplace_back(spawnInfo.step, body.id);
    });
    for (const Emitter& emitter : emitters) {
        // The first copy is due at the start. The margin keeps a rate on time that no float holds exactly, such as 0.1.
        const auto dueBefore = [&](std::int64_t step) {
            return std::int64_t(std::ceil(double(step) * emitter.rate * (1 - 1e-7) / stepsPerSecond));
        };
        const std::int64_t first = dueBefore(run.step());
        const std::int64_t count =
            emits(emitter, run) ? std::min<std::int64_t>(dueBefore(run.step() + 1) - first, emitter.limit) : 0;

        auto& copies = copiesByEmitter[emitter.id];
        std::ranges::sort(copies);
        std::vector<BodyId> leaving;
        for (const auto& [step, id] : copies) {
            const bool isOld =
                emitter.lifetime && double(run.step() - step) >= *emitter.lifetime * stepsPerSecond - 0.01;
            if (isOld || std::ssize(copies) - std::ssize(leaving) + count > emitter.limit)
                leaving.push_back(id);
        }
        run.remove(leaving);
        for (std::int64_t i = 0; i < count; ++i)
            run.spawn(emitter.templateId, launchOf(emitter, run, first + i, float(count - 1 - i) / emitter.rate),
                      emitter.id);
    }
    return std::nullopt;
}

bool Emitters::isIdle(const Run& run) const {
    const Table<Emitter>& emitters = ofKind<Emitter>(run.scene());
    const bool hasSpawned = run.population().spawnedBodies().size() > 0;
    return std::none_of(emitters.begin(), emitters.end(), [&](const Emitter& emitter) {
        return emits(emitter, run) || (hasSpawned && (emitter.lifetime || std::size_t(emitter.limit) <
                                                                              run.population().spawnedBodies().size()));
    });
}

} // namespace topple
