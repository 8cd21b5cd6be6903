#include "model/scene/state/pools.h"

#include "model/geometry/outline.h"
#include "model/scene/items/convex_part.h"
#include "model/scene/items/shape_geometry.h"
#include "model/scene/state/particle_grid.h"

namespace topple {
namespace {

/// The values of x at which a level line crosses the outline, in order.
std::vector<float> crossingsAt(const Points& outline, float y) {
    std::vector<float> crossings;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 from = outline[i];
        if (const Vec2 to = outline[(i + 1) % outline.size()]; (from.y <= y) != (to.y <= y))
            crossings.push_back(from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x));
    }
    std::ranges::sort(crossings);
    return crossings;
}

/// A hexagonal lattice within the outline. A row that the outline covers in part gets that share of its particles, so
/// that the volume is right.
Particles latticeIn(const Liquid& pool, float size) {
    constexpr int kLinesInARow = 8;
    Particles lattice{.size = size};
    const Bounds bounds = Bounds::of(pool.points);
    for (int row = 0; float(row) * lattice.rowSpacing() < bounds.size().y; ++row) {
        const auto heightAt = [&](float share) { return bounds.low.y + (float(row) + share) * lattice.rowSpacing(); };
        const float left = bounds.low.x + (row % 2 == 0 ? 0.25F : 0.75F) * lattice.spacing();
        const auto columnAt = [&](float x) { return int(std::ceil((x - left) / lattice.spacing())); };
        std::map<int, int> covered;
        for (int line = 0; line < kLinesInARow; ++line) {
            const std::vector<float> ends = crossingsAt(pool.points, heightAt((float(line) + 0.5F) / kLinesInARow));
            for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
                for (int column = columnAt(ends[i]); column < columnAt(ends[i + 1]); ++column)
                    ++covered[column];
            }
        }
        for (int owed = kLinesInARow / 2; const auto& [column, lines] : covered) {
            if (owed += lines; owed >= kLinesInARow) {
                owed -= kLinesInARow;
                lattice.add(pool.id, {left + float(column) * lattice.spacing(), heightAt(0.5F)});
            }
        }
    }
    return lattice;
}

/// Removes the particles that are in a solid, or across a thin wall from the pool, and moves those that are too near
/// one away from it.
void keepOutOfSolids(Particles& lattice, const Liquid& pool, const Scene& scene, std::span<const Motion> motions) {
    ParticleGrid grid;
    grid.sort(lattice, 2 * lattice.size);
    const Bounds all = lattice.bounds();
    const float radius = 0.4F * lattice.size; // At this distance from solids, the liquid displaces what it should.
    std::vector<bool> isBuried(lattice.count());
    std::vector<bool> isMoved(lattice.count());
    for (const Body& body : scene.bodies) {
        const Transform place = motions[*scene.bodies.slotOf(body.id)].transform();
        if (!Bounds::around(place.origin, reachOf(body) + radius).overlaps(all))
            continue;
        for (const ConvexPart& part : partsStoppingLiquid(body)) {
            grid.forEachIn(part.bounds(place, radius), [&](std::uint32_t i) {
                const auto [distance, normal] = part.separationOf(place.toLocal(lattice.position(i)));
                if (distance >= radius)
                    return;
                const Vec2 moved = lattice.position(i) + place.rotate(normal) * (radius - distance);
                isBuried[i] = isBuried[i] || distance < radius / 4;
                isMoved[i] = true;
                std::tie(lattice.x[i], lattice.y[i]) = std::tie(moved.x, moved.y);
            });
        }
    }
    lattice.removeIf([&](std::size_t i) {
        return isBuried[i] || (isMoved[i] && !outlineContains(pool.points, lattice.position(i)));
    });
}

} // namespace

float particleSizeOf(const Scene& scene) {
    constexpr double kUsualCount = 3000;
    constexpr double kParticleSubSteps = 80'000; // So many in a step take about real time.
    constexpr double kAcrossATap = 4;
    constexpr double kMostRows = 10'000;
    constexpr double kUnset = std::numeric_limits<float>::max();
    double area = 0;
    double extent = 0;
    double depth = 0;
    double viscosity = 0;
    double asked = kUnset;
    double ofTaps = kUnset;
    for (const Liquid& liquid : ofKind<Liquid>(scene)) {
        asked = std::min(asked, double(liquid.particleSize.value_or(kUnset)));
        viscosity = std::max(viscosity, double(liquid.viscosity));
        if (liquid.type == LiquidType::Tap) {
            ofTaps = std::min(ofTaps, liquid.width / kAcrossATap);
        } else {
            area += std::abs(signedArea(liquid.points));
            depth = std::max(depth, double(Bounds::of(liquid.points).size().y));
            extent = std::max(extent, double(length(Bounds::of(liquid.points).size())));
        }
    }
    const double usual =
        area == 0 ? ofTaps
                  : std::min(std::sqrt(area / kUsualCount), std::max(ofTaps, std::sqrt(area / (4 * kUsualCount))));
    // The sub-steps of a step are about these two over the size, or over its square.
    const double forSound = 8 * std::sqrt(length(scene.world.gravity) * depth) * scene.timeAt(1);
    const double forViscosity = 3 * viscosity * scene.timeAt(1);
    const double affordable = std::max(portable::pow(area * forSound / kParticleSubSteps, 1.0 / 3),
                                       std::sqrt(std::sqrt(area * forViscosity / kParticleSubSteps)));
    return float(std::max({asked < kUnset ? asked : std::max({usual, affordable, 0.002}),
                           std::sqrt(area / (0.9 * kMaxParticles)), extent / kMostRows}));
}

void removeCrowded(Particles& fresh, const Particles& others, float sizes, float compression) {
    const float least = sizes * fresh.size;
    ParticleGrid grid;
    grid.sort(fresh, least);
    std::vector<bool> isCrowded(fresh.count());
    for (std::size_t other = 0; other < others.count(); ++other) {
        if (others.compression[other] < compression)
            continue;
        const Vec2 place = others.position(other);
        grid.forEachIn(Bounds::around(place, least), [&](std::uint32_t i) {
            isCrowded[i] = isCrowded[i] || distance(fresh.position(i), place) < least;
        });
    }
    fresh.removeIf([&](std::size_t i) { return isCrowded[i]; });
}

void fillPool(Particles& particles, const Liquid& pool, const Scene& scene, std::span<const Motion> motions) {
    if (pool.type != LiquidType::Pool || !pool.enabled)
        return;
    Particles lattice = latticeIn(pool, particles.size);
    keepOutOfSolids(lattice, pool, scene, motions);
    removeCrowded(lattice, particles, 0.7F);
    for (std::size_t i = 0; i < lattice.count() && particles.count() < kMaxParticles; ++i)
        particles.add(pool.id, lattice.position(i));
}

Particles particlesAt(const Scene& scene, const Moment& moment, std::span<const Motion> motions) {
    Particles particles{.size = std::max(moment.particleSize, particleSizeOf(scene) / 2)};
    if (moment.liquids.empty())
        particles.size = particleSizeOf(scene);
    for (const auto& [id, poured, values] : moment.liquids) {
        for (std::size_t i = 0; scene.contains(id) && i + 4 <= values.size() && particles.count() < kMaxParticles;
             i += 4)
            particles.add(id, {values[i], values[i + 1]}, {values[i + 2], values[i + 3]});
    }
    for (const Liquid& pool : ofKind<Liquid>(scene)) {
        if (std::ranges::count(moment.liquids, pool.id, &LiquidMotion::id) == 0)
            fillPool(particles, pool, scene, motions);
    }
    return particles;
}

WorldState stateWithLiquids(const Scene& design, const Moment& moment, const Masses& masses) {
    WorldState state = WorldState::of(design, moment, masses);
    if (!ofKind<Liquid>(design).empty())
        state.particles = std::make_shared<const Particles>(particlesAt(design, moment, state.motions));
    return state;
}

} // namespace topple
