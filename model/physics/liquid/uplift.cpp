// Particles are too coarse for the gap between two solids, in two ways.
//
// None fits under a body that stands on the bottom, so nothing would ever lift it off. Real liquid seeps in. As for the
// uplift under a dam, the pressure in a dry gap is taken to run evenly from that at one end to that at the other.
//
// In a wider gap they settle in layers, which lock the gap at a whole number of them. So a body gets a push past that
// lock: up if it is less dense than the liquid, and else down.

#include "model/physics/liquid/uplift.h"

#include "model/physics/liquid/liquid_tuning.h"

#include <map>

namespace topple {
namespace {

/// A particle that is near two obstacles.
struct GapParticle {
    Vec2 position;
    float pressure = 0;
    float density = 0;
};

float distanceTo(const Obstacle& obstacle, Vec2 point) {
    float least = std::numeric_limits<float>::max();
    for (const ConvexPart& part : *obstacle.parts)
        least = std::min(least, obstacle.separationOf(part, point).distance);
    return least;
}

/// Adds the uplift on the body from its gap to the other.
void addUplift(Obstacle& body, const Obstacle& other, std::vector<GapParticle>& gap, float size, Vec2 up) {
    Bounds bounds;
    for (const GapParticle& particle : gap)
        bounds.add(particle.position);
    const Vec2 along = bounds.size().x > bounds.size().y ? Vec2{1, 0} : Vec2{0, 1};
    std::ranges::stable_sort(gap, {}, [&](const GapParticle& particle) { return dot(particle.position, along); });
    const auto pushAcross = [&](const GapParticle& from, const GapParticle& to, float width, const auto& sizeOf) {
        const Vec2 middle = (from.position + to.position) / 2;
        const float toBody = distanceTo(body, middle);
        const float toOther = distanceTo(other, middle);
        if (std::max(toBody, 0.0F) + std::max(toOther, 0.0F) > width * size)
            return;
        Vec2 across = normalized(perpendicular(to.position - from.position));
        if (const Vec2 probe = middle + across * (size / 4);
            distanceTo(body, probe) - toBody > distanceTo(other, probe) - toOther)
            across = -across;
        const Vec2 force =
            across * (sizeOf(across, distance(from.position, to.position)) * (from.pressure + to.pressure) / 2);
        body.nextUplift = {body.nextUplift[0] + force.x, body.nextUplift[1] + force.y,
                           body.nextUplift[2] + cross(middle - body.center(), force)};
    };
    for (std::size_t i = 1; i < gap.size(); ++i) {
        if (distance(gap[i - 1].position, gap[i].position) >
            1.5F * size) // The two particles press on one size themselves.
            pushAcross(gap[i - 1], gap[i], tuning::liquid::kSealedGap, [&](Vec2, float span) { return span - size; });
    }
    const float lock = body.density < gap.front().density ? tuning::liquid::kLayerLock : -tuning::liquid::kLayerLock;
    if (lock > 0 ||
        distanceTo(body, (gap.front().position + gap.back().position) / 2) > size / 4) // It is not down yet.
        pushAcross(gap.front(), gap.back(), 2 * tuning::liquid::kWallReach,
                   [&](Vec2 across, float span) { return lock * dot(across, up) * span; });
}

/// A body that should float, and that the liquid presses down, is sealed in by its neighbours. The pressure beside it
/// then seeps under its whole width.
void freeIfSealedIn(Obstacle& body, const GapParticle& beside, Vec2 pressing, Vec2 up) {
    if (body.density >= beside.density || dot(pressing, up) >= 0)
        return;
    Bounds across;
    for (const ConvexPart& part : *body.parts) {
        for (const Vec2 point : part.points)
            across.add({cross(up, body.place.toWorld(point)), 0}, part.radius);
    }
    const Vec2 lack =
        up * std::max(0.0F, beside.pressure * across.size().x - dot({body.nextUplift[0], body.nextUplift[1]}, up));
    body.nextUplift[0] += lack.x;
    body.nextUplift[1] += lack.y;
}

} // namespace

void findUplift(const Particles& particles, const Sph& sph, std::span<const ParticleContact> contacts,
                const Sph::Constants& constants) {
    std::map<std::pair<Obstacle*, Obstacle*>, std::vector<GapParticle>> gaps;
    forEachParticleOf(contacts, [&](std::span<const ParticleContact> own) {
        const ParticleContact& first = own.front();
        const auto second = std::ranges::find_if(own, [&](const ParticleContact& other) {
            return other.obstacle != first.obstacle && dot(other.normal, first.normal) < tuning::liquid::kSameWall;
        });
        if (second == own.end())
            return;
        const GapParticle particle{particles.position(first.particle),
                                   particles.compression[first.particle] * constants.bulkModulus,
                                   sph.materialOf(first.particle).density};
        for (const auto& pair : {std::pair(first.obstacle, second->obstacle), {second->obstacle, first.obstacle}}) {
            if (pair.first->isDynamic)
                gaps[pair].push_back(particle);
        }
    });
    const Vec2 up = -normalized(constants.gravity);
    std::map<Obstacle*, GapParticle> deepest;
    for (auto& [pair, gap] : gaps) {
        addUplift(*pair.first, *pair.second, gap, particles.size, up);
        gap.push_back(deepest[pair.first]);
        deepest[pair.first] = std::ranges::max(gap, {}, &GapParticle::pressure);
    }
    std::map<Obstacle*, Vec2> pressing;
    for (const ParticleContact& contact : contacts) {
        if (deepest.contains(contact.obstacle))
            pressing[contact.obstacle] -= contact.normal * (contact.slope * particles.compression[contact.particle]);
    }
    for (const auto& [body, beside] : deepest)
        freeIfSealedIn(*body, beside, pressing[body], up);
}

} // namespace topple
