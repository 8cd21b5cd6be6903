#include "model/run/liquids.h"

#include "model/scene/items/shape_geometry.h"
#include "model/scene/state/pools.h"

#include <ranges>

namespace topple {
namespace {

bool needsRefill(const Change<Liquid>& change) {
    return !change.before || !change.after ||
           (change.after->type == LiquidType::Pool &&
            (change.before->points != change.after->points || change.before->enabled != change.after->enabled));
}

} // namespace

void Liquids::resume(const Engine& engine, const Moment& moment) {
    *this = {};
    liquids_ = ofKind<Liquid>(engine.scene());
    if (liquids_.empty())
        return;
    solver_.editParticles() = particlesAt(engine.scene(), moment, engine.motions());
    for (const LiquidMotion& liquid : moment.liquids) {
        if (liquid.poured > 0 && liquids_.contains(liquid.id))
            poured_[liquid.id] = liquid.poured;
    }
}

void Liquids::follow(const Engine& engine, bool isAtStart) {
    isSleepChecked_ = false;
    const Scene& scene = engine.scene();
    const Table<Liquid>& liquids = ofKind<Liquid>(scene);
    if (liquids.empty() && liquids_.empty())
        return;
    const Changes<Liquid> changes = liquids.changesSince(liquids_);
    const bool asksForOtherSize = std::ranges::any_of(changes, [](const Change<Liquid>& change) {
        return change.after &&
               change.after->particleSize != (change.before ? change.before->particleSize : std::nullopt);
    });
    if (isAtStart || liquids.empty() || liquids_.empty() ||
        (asksForOtherSize && particleSizeOf(scene) != solver_.particles().size))
        return resume(engine, {});
    liquids_ = liquids;
    for (const Change<Liquid>& change : changes) {
        if (!needsRefill(change))
            continue;
        if (particleSizeOf(scene) > 4 * solver_.particles().size) // A pool far too large for the present particles.
            return resume(engine, {});
        shown_.reset();
        poured_.erase(change.id());
        Particles& particles = solver_.editParticles();
        particles.removeIf([&](std::size_t i) { return particles.liquid[i] == change.id(); });
        if (change.after)
            fillPool(particles, *change.after, scene, engine.motions());
    }
}

bool Liquids::pours(const Liquid& tap, const Engine& engine) const {
    const Particles& particles = solver_.particles();
    const Body* carrier = engine.scene().bodies.find(tap.body);
    const float poured = poured_.contains(tap.id) ? float(poured_.at(tap.id)) : 0;
    return tap.type == LiquidType::Tap && tap.enabled && tap.velocity != Vec2{} && (!carrier || carrier->enabled) &&
           (tap.key.empty() || engine.keysDown().contains(tap.key)) && particles.count() < kMaxParticles &&
           (!tap.capacity || (poured + 0.5F) * particles.size * particles.size < *tap.capacity);
}

// Particles leave the tap in zigzag rows, which stay together for longer than straight ones as the stream stretches.
void Liquids::pour(const Liquid& tap, const Engine& engine, std::int64_t step) {
    const Scene& scene = engine.scene();
    const auto slot = scene.bodies.slotOf(tap.body);
    const Motion carrier = slot ? engine.motionOf(*slot) : Motion();
    const Vec2 center = slot ? massOf(*scene.bodies.atSlot(*slot)).center : Vec2{};
    const Transform place = carrier.transform();
    const Vec2 along = normalized(tap.velocity);

    Particles fresh{.size = solver_.particles().size};
    const int columns = int(std::clamp(std::round(tap.width / fresh.rowSpacing()), 1.0F, float(kMaxParticles)));
    const double rowSpacing = fresh.size * fresh.size * float(columns) / tap.width;
    const double rowsInAStep = length(tap.velocity) * scene.timeAt(1) / rowSpacing;
    const double end = double(step + 1) * rowsInAStep;
    const auto first = std::int64_t(std::ceil(std::min(end - rowsInAStep, 1e18)));
    for (std::int64_t row = first; double(row) < std::min(end, 1e18) && fresh.count() < kMaxParticles; ++row) {
        for (int column = 0; column < columns; ++column) {
            const double ahead = end - rowsInAStep - double(row) + (column % 2 == 0 ? 0 : 0.5);
            const float across = (float(column) + (row % 2 == 0 ? 0.45F : 0.55F)) / float(columns) - 0.5F;
            const Vec2 local =
                tap.position + along * float(ahead * rowSpacing) + perpendicular(along) * (across * tap.width);
            fresh.add(tap.id, place.toWorld(local),
                      place.rotate(tap.velocity + perpendicular(local - center) * carrier.angularVelocity) +
                          carrier.linearVelocity);
        }
    }
    removeCrowded(fresh, solver_.particles(), 0.1F);
    removeCrowded(fresh, solver_.particles(), 1.5F, 0.1F); // A full vessel stops the tap.
    for (std::size_t i = 0; i < fresh.count() && pours(tap, engine); ++i) {
        solver_.editParticles().add(tap.id, fresh.position(i), fresh.velocity(i));
        ++poured_[tap.id];
    }
}

std::vector<Push> Liquids::beginStep(const Engine& engine, std::int64_t step) {
    if (liquids_.empty())
        return {};
    for (const Liquid& tap : liquids_) {
        if (pours(tap, engine))
            pour(tap, engine, step);
    }
    return solver_.beginStep(engine);
}

bool Liquids::finishStep(Engine& engine, const Scene& design, const Stop& stop) {
    if (liquids_.empty())
        return true;
    const bool wasAsleep = solver_.isAsleep();
    if (!solver_.finishStep(engine, stop))
        return false;
    if (!solver_.isAsleep())
        removeSpilled(design);
    isSleepChecked_ = wasAsleep && solver_.isAsleep();
    if (!isSleepChecked_)
        shown_.reset();
    return true;
}

// Liquid that has fallen past everything would fall faster and faster, and take ever more sub-steps.
void Liquids::removeSpilled(const Scene& design) {
    const Particles& particles = solver_.particles();
    if (!design.bodies.sharesAllWith(boundedBodies_))
        boundsOfBodies_ = startBoundsOf(boundedBodies_ = design.bodies);
    Bounds scenery = boundsOfBodies_;
    for (const Liquid& liquid : ofKind<Liquid>(design)) {
        scenery.add(liquid.type == LiquidType::Pool
                        ? Bounds::of(liquid.points)
                        : Bounds::around(design.startOf(liquid.body).transform().toWorld(liquid.position), 0));
    }
    const Vec2 down = normalized(design.world.gravity);
    const float bottom = dot(scenery.center(), down) + dot(scenery.size() / 2, {std::abs(down.x), std::abs(down.y)}) +
                         std::max(200 * particles.size, std::min(scenery.size().x, scenery.size().y));
    const Bounds area = design.world.area().value_or(Bounds::around({}, kWorldLimit));
    const auto isSpilled = [&](std::size_t i) {
        return !area.contains(particles.position(i)) || dot(particles.position(i), down) > bottom;
    };
    if (std::ranges::any_of(std::views::iota(std::size_t{0}, particles.count()), isSpilled))
        solver_.editParticles().removeIf(isSpilled);
}

bool Liquids::isIdle(const Engine& engine) const {
    return liquids_.empty() || (isSleepChecked_ && std::none_of(liquids_.begin(), liquids_.end(),
                                                                [&](const Liquid& tap) { return pours(tap, engine); }));
}

void Liquids::describe(WorldState& state) const {
    if (!shown_ && !liquids_.empty())
        shown_ = std::make_shared<const Particles>(solver_.particles());
    state.particles = shown_;
}

void Liquids::describe(Moment& moment) const {
    for (LiquidMotion& liquid : moment.liquids)
        liquid.poured = poured_.contains(liquid.id) ? poured_.at(liquid.id) : 0;
}

Bytes Liquids::capture() const {
    ByteWriter out;
    if (!liquids_.empty())
        solver_.capture(out);
    for (const auto& [id, count] : poured_) {
        out.put(id);
        out.put(count);
    }
    return out.bytes();
}

void Liquids::restore(const Scene& scene, ByteReader in) {
    liquids_ = ofKind<Liquid>(scene);
    if (!liquids_.empty())
        solver_.restore(in, scene);
    while (!in.atEnd()) {
        const auto id = in.take<LiquidId>();
        ByteReader::require(liquids_.contains(id));
        poured_[id] = in.take<std::uint32_t>();
    }
}

} // namespace topple
