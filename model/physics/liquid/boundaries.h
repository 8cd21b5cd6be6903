#pragma once

#include "model/physics/liquid/obstacle.h"
#include "model/physics/liquid/sph.h"

#include <span>

namespace topple {

/// A particle near one part of an obstacle.
struct ParticleContact {
    std::uint32_t particle = 0;
    Obstacle* obstacle = nullptr;
    float distance = 0; ///< From the particle's centre to the solid.
    Vec2 normal;
    float compression = 0; ///< What the solid adds to the particle's.
    float slope = 0;       ///< By how much that grows for each particle size that it comes nearer.
};

/// Among one particle's contacts, the nearest that faces another way than the first. Null if there is none. Parts that
/// face the same way are one wall, whose seams must not trip the particle.
const ParticleContact* secondWallOf(std::span<const ParticleContact> contacts);
/// 1 for a particle in a gap that is closed, down to 0 for one in a wide gap or in none.
float narrownessOf(std::span<const ParticleContact> contacts, float particleSize);

/// Finds where particles meet obstacles, and passes the liquid's pressure on to those.
class Boundaries {
public:
    /// Pairs each particle with the parts that it may meet. Particles travel at most `travel` metres within so many
    /// seconds.
    void pair(const Particles& particles, const ParticleGrid& grid, std::span<Obstacle> obstacles, float travel,
              float seconds);
    /// Finds the contacts for a sub-step. Returns for each particle by how much solids compress it.
    std::span<const float> findContacts(const Particles& particles, float seconds);
    /// In the order of their particles, and for each of those the nearest first.
    std::span<const ParticleContact> contacts() const { return contacts_; }

    /// Gives particles and obstacles the impulses of the pressure between them, and the obstacles their acceleration.
    void applyPressure(Particles& particles, const Sph& sph, std::span<Obstacle> obstacles,
                       const Sph::Constants& constants) const;

private:
    struct Candidate {
        std::uint32_t particle = 0;
        Obstacle* obstacle = nullptr;
        const ConvexPart* part = nullptr;
    };

    std::vector<Candidate> candidates_; ///< In the order of their particles.
    std::vector<ParticleContact> contacts_;
    std::vector<float> compressions_;
};

/// Calls visit(particle, part) for each particle within that distance of a part of the obstacle.
template <class Visit>
void forEachParticleNear(const Obstacle& obstacle, const Particles& particles, const ParticleGrid& grid, float distance,
                         const Visit& visit) {
    for (const ConvexPart& part : *obstacle.parts) {
        grid.forEachIn(part.bounds(obstacle.place, distance), [&](std::uint32_t particle) {
            if (obstacle.separationOf(part, particles.position(particle)).distance < distance)
                visit(particle, part);
        });
    }
}

/// Calls visit(contacts) with those of each particle in turn.
void forEachParticleOf(std::span<const ParticleContact> contacts, const auto& visit) {
    for (std::size_t begin = 0, end = 0; begin < contacts.size(); begin = end) {
        while (end < contacts.size() && contacts[end].particle == contacts[begin].particle)
            ++end;
        visit(contacts.subspan(begin, end - begin));
    }
}

} // namespace topple
