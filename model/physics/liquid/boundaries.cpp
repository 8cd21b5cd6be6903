// A solid takes the place of the neighbours that a particle lacks beside it: it adds the kernel's integral over the
// solid to the particle's density, as in density maps (Koschier and Bender, 2017). The force between the two is the
// pressure times the gradient of that integral.

#include "model/physics/liquid/boundaries.h"

#include "model/physics/liquid/liquid_tuning.h"

#include <numeric>

namespace topple {
namespace {

/// Gives the contact the compression of a slab as thick as its part. Within the radius that grows no further, so that
/// a pinched particle does not hold two solids apart.
void weigh(ParticleContact& contact, const ConvexPart& part, float size) {
    const float distance = std::max(contact.distance / size, tuning::liquid::kRadius);
    const auto [front, frontSlope] = Sph::compressionByHalfPlane(distance);
    const auto [back, backSlope] =
        Sph::compressionByHalfPlane(distance + part.thickness / size / tuning::liquid::kWallSteepness);
    const float empty = contact.obstacle->isDynamic ? 1 - tuning::liquid::kBehindWall : 0;
    contact.compression = front - empty * back;
    contact.slope = distance > tuning::liquid::kRadius ? empty * backSlope - frontSlope : 0;
}

/// Several parts may cover the same room, so their compressions do not add up. This takes their 4-norm, which is a
/// smooth maximum: the forces stay those of a potential, and cannot keep the liquid stirred.
float blend(std::span<ParticleContact> contacts) {
    float fourths = 0;
    for (const ParticleContact& contact : contacts)
        fourths += (contact.compression * contact.compression) * (contact.compression * contact.compression);
    const float norm = std::sqrt(std::sqrt(fourths));
    for (ParticleContact& contact : contacts) {
        const float share = norm > 0 ? contact.compression / norm : 0;
        contact.slope *= share * share * share;
    }
    return norm;
}

/// Real liquid squirts out of the sides of meshing teeth. In a plane it would lock them, so there it passes through.
bool isBetweenGears(std::span<const ParticleContact> contacts) {
    const auto gear =
        std::ranges::find_if(contacts, [](const ParticleContact& each) { return each.obstacle->isGeared; });
    return std::any_of(gear, contacts.end(), [&](const ParticleContact& each) {
        return each.obstacle->isGeared && each.obstacle != gear->obstacle;
    });
}

/// The share of the uplift with which the liquid's force that way stays within a limit. Without one, a splash would
/// fling a light body away.
float shareOfUplift(const Obstacle& obstacle, const Axes& impulse, float seconds) {
    const Vec2 uplift = Vec2{obstacle.uplift[0], obstacle.uplift[1]} * seconds;
    const float room =
        tuning::liquid::kMostUplift * obstacle.weight * seconds - dot({impulse[0], impulse[1]}, normalized(uplift));
    return length(uplift) > 0 ? std::clamp(room / length(uplift), 0.0F, 1.0F) : 0;
}

/// The pressure on one obstacle, and how that changes as the obstacle gives way. Both are for one sub-step.
struct Load {
    Axes impulse{};
    std::array<Axes, 3> stiffness{};
    Axes change{}; ///< Of the obstacle's velocity.

    /// Solves (1 + W K) Δv = a h + W J by Cramer's rule.
    void solve(const Obstacle& obstacle, float seconds) {
        using Matrix = std::array<std::array<double, 3>, 3>;
        const auto determinant = [](const Matrix& m) {
            return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) -
                   m[0][1] * (m[1][0] * m[2][2] - m[1][2] * m[2][0]) +
                   m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]);
        };
        Matrix system{};
        for (int row = 0; row < 3; ++row) {
            for (int column = 0; column < 3; ++column)
                system[row][column] = double(obstacle.inverseMass[row]) * stiffness[row][column] + (row == column);
        }
        for (int axis = 0; axis < 3; ++axis) {
            Matrix replaced = system;
            for (int row = 0; row < 3; ++row)
                replaced[row][axis] = obstacle.acceleration[row] * seconds + obstacle.inverseMass[row] * impulse[row];
            change[axis] = float(determinant(replaced) / determinant(system));
        }
    }
};

} // namespace

const ParticleContact* secondWallOf(std::span<const ParticleContact> contacts) {
    const auto found = std::ranges::find_if(contacts, [&](const ParticleContact& other) {
        return dot(other.normal, contacts.front().normal) < tuning::liquid::kSameWall;
    });
    return found == contacts.end() ? nullptr : &*found;
}

float narrownessOf(std::span<const ParticleContact> contacts, float particleSize) {
    const ParticleContact* second = secondWallOf(contacts);
    const float width =
        second ? (contacts.front().distance + second->distance) / particleSize : tuning::liquid::kNarrowGap;
    return std::clamp(1 - width / tuning::liquid::kNarrowGap, 0.0F, 1.0F);
}

void Boundaries::pair(const Particles& particles, const ParticleGrid& grid, std::span<Obstacle> obstacles, float travel,
                      float seconds) {
    std::vector<Candidate> found;
    std::vector<std::uint32_t> starts(particles.count());
    for (Obstacle& obstacle : obstacles) {
        const float distance =
            tuning::liquid::kWallReach * particles.size + travel + obstacle.topSpeed(seconds) * seconds;
        forEachParticleNear(obstacle, particles, grid, distance, [&](std::uint32_t particle, const ConvexPart& part) {
            found.push_back({particle, &obstacle, &part});
            ++starts[particle];
        });
    }
    compressions_.assign(particles.count(), 0);
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    candidates_.resize(found.size());
    for (const Candidate& candidate : found)
        candidates_[starts[candidate.particle]++] = candidate;
}

std::span<const float> Boundaries::findContacts(const Particles& particles, float seconds) {
    contacts_.clear();
    for (auto next = candidates_.begin(); next != candidates_.end();) {
        const std::uint32_t particle = next->particle;
        const Vec2 position = particles.position(particle);
        const auto first = std::ssize(contacts_);
        for (; next != candidates_.end() && next->particle == particle; ++next) {
            const auto [distance, normal] = next->obstacle->separationOf(*next->part, position);
            const float closing = dot(next->obstacle->velocityAt(position) - particles.velocity(particle), normal);
            if (distance > tuning::liquid::kWallReach * particles.size + std::max(0.0F, closing) * seconds)
                continue;
            ParticleContact contact{particle, next->obstacle, distance, normal};
            weigh(contact, *next->part, particles.size);
            contacts_.insert(std::ranges::upper_bound(contacts_.begin() + first, contacts_.end(), distance, {},
                                                      &ParticleContact::distance),
                             contact);
        }
        if (isBetweenGears(std::span(contacts_).subspan(first)))
            contacts_.erase(std::remove_if(contacts_.begin() + first, contacts_.end(),
                                           [](const ParticleContact& contact) { return contact.obstacle->isGeared; }),
                            contacts_.end());
        const std::span own = std::span(contacts_).subspan(first);
        compressions_[particle] = own.size() == 1 ? own[0].compression : blend(own);
    }
    return compressions_;
}

// The pressure is a stiff spring, on which a light body would shake itself loose. So the body's share is implicit.
void Boundaries::applyPressure(Particles& particles, const Sph& sph, std::span<Obstacle> obstacles,
                               const Sph::Constants& constants) const {
    const float h = constants.seconds;
    const auto forEachPressing = [&](const auto& visit) {
        for (const ParticleContact& contact : contacts_) {
            const float impulse = sph.pressureOf(contact.particle) * contact.slope * particles.size * h;
            if (impulse <= 0)
                continue;
            const Vec2 arm = particles.position(contact.particle) - contact.obstacle->center();
            visit(contact, impulse, Axes{-contact.normal.x, -contact.normal.y, cross(contact.normal, arm)},
                  constants.bulkModulus * (1 + tuning::liquid::kSuddenStiffness) * contact.slope * contact.slope * h *
                      h);
        }
    };
    std::vector<Load> loads(obstacles.size());
    forEachPressing([&](const ParticleContact& contact, float impulse, const Axes& way, float stiffness) {
        Load& load = loads[contact.obstacle - obstacles.data()];
        for (int row = 0; contact.obstacle->isDynamic && row < 3; ++row) {
            load.impulse[row] += impulse * way[row];
            for (int column = 0; column < 3; ++column)
                load.stiffness[row][column] += stiffness * way[row] * way[column];
        }
    });
    for (std::size_t i = 0; i < obstacles.size(); ++i) {
        if (!obstacles[i].isDynamic)
            continue;
        Obstacle& obstacle = obstacles[i];
        const float share = shareOfUplift(obstacle, loads[i].impulse, h);
        for (int axis = 0; axis < 3; ++axis) {
            const float uplift = obstacle.uplift[axis] * share * h;
            loads[i].impulse[axis] += uplift;
            obstacle.impulse[axis] += uplift;
            obstacle.velocity[axis] += obstacle.acceleration[axis] * h + uplift * obstacle.inverseMass[axis];
        }
        loads[i].solve(obstacle, h);
    }
    forEachPressing([&](const ParticleContact& contact, float impulse, const Axes& way, float stiffness) {
        const Axes& change = loads[contact.obstacle - obstacles.data()].change;
        const Vec2 blow =
            contact.normal * (impulse - stiffness * std::inner_product(way.begin(), way.end(), change.begin(), 0.0F));
        const float mass = sph.materialOf(contact.particle).density * particles.size * particles.size;
        particles.vx[contact.particle] += blow.x / mass;
        particles.vy[contact.particle] += blow.y / mass;
        contact.obstacle->applyImpulse(particles.position(contact.particle), -blow);
        contact.obstacle->pressing += impulse;
        contact.obstacle->wetMass += contact.distance < particles.size ? mass * h : 0;
    });
}

} // namespace topple
