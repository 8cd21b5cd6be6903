// A particle is a small disc, with a speculative contact at each part that it may meet: it may close its gap, and no
// more. So no wall is too thin or too fast. The impulses are applied one after the other, to both sides.

#include "model/physics/liquid/particle_collisions.h"

#include "model/physics/liquid/liquid_tuning.h"

namespace topple {
namespace {

/// One particle among its contacts, for one sub-step.
struct Collider {
    Vec2 position;
    Vec2 velocity;
    float mass = 0;
    float radius = 0;
    float seconds = 0;
    float pushOutSpeed = 0;

    /// The least speed along the normal that leaves this gap open. An overlap is let be unless it is deep, as a trapped
    /// particle would be pushed to and fro for ever.
    float speedFor(float gap) const {
        const float depth = std::max(0.0F, -gap - radius / 2);
        return gap > 0 ? -gap / seconds : std::min(pushOutSpeed, depth * tuning::liquid::kBaumgarte / seconds);
    }

    float speedAlong(const Obstacle& obstacle, Vec2 direction) const {
        return dot(velocity - obstacle.velocityAt(position), direction);
    }

    void addSpeed(Obstacle& obstacle, Vec2 direction, float speed) {
        const Vec2 impulse = direction * (speed / (1 / mass + obstacle.inverseMassAt(position, direction)));
        velocity += impulse / mass;
        obstacle.applyImpulse(position, -impulse);
    }

    void keepOut(const ParticleContact& contact, float distance) {
        if (const float lack = speedFor(contact.distance - distance) - speedAlong(*contact.obstacle, contact.normal);
            lack > 0)
            addSpeed(*contact.obstacle, contact.normal, lack);
    }

    /// The wall takes this share of the speed at which the particle slides along it.
    void drag(const ParticleContact& contact, float share) {
        const Vec2 tangent = perpendicular(contact.normal);
        const float nearness = std::clamp(3 - contact.distance / radius, 0.0F, 1.0F);
        if (nearness > 0)
            addSpeed(*contact.obstacle, tangent, -share * nearness * speedAlong(*contact.obstacle, tangent));
    }

    /// The obstacle takes this share of the particle's velocity against it.
    void slow(Obstacle& obstacle, float share) {
        if (const Vec2 relative = velocity - obstacle.velocityAt(position); share > 0 && length(relative) > 0)
            addSpeed(obstacle, normalized(relative), -share * length(relative));
    }

    /// Between two solids that leave it no room, the particle stays in the middle and makes for the opening. It does
    /// not hold them apart, or a body would rest on one layer of particles, as on rollers.
    void escape(const ParticleContact& a, const ParticleContact& b) {
        const Vec2 across = normalized(a.normal - b.normal);
        Vec2 out = perpendicular(across);
        const Obstacle& smaller = a.obstacle->reach < b.obstacle->reach ? *a.obstacle : *b.obstacle;
        const float opening = dot(a.normal + b.normal, out);
        if ((std::abs(opening) > tuning::liquid::kParallel ? opening : dot(position - smaller.center(), out)) < 0)
            out = -out;
        const auto speedOf = [&](Vec2 way) {
            return (speedAlong(*a.obstacle, way) + speedAlong(*b.obstacle, way)) / 2;
        };
        const float overlap = std::max(0.0F, radius - a.distance - b.distance);
        const float closing = dot(b.obstacle->velocityAt(position) - a.obstacle->velocityAt(position), across);
        const float wanted = std::min(pushOutSpeed, (overlap * tuning::liquid::kBaumgarte / seconds + closing) /
                                                        std::max(std::abs(opening), tuning::liquid::kParallel));
        if (const float lack = wanted - speedOf(out); lack > 0) {
            addSpeed(*a.obstacle, out, lack / 2);
            addSpeed(*b.obstacle, out, lack / 2);
        }
        const float centring = (b.distance - a.distance) / 2 * tuning::liquid::kBaumgarte / seconds;
        const float lack = std::clamp(centring, -pushOutSpeed, pushOutSpeed) - speedOf(across);
        addSpeed(lack > 0 ? *a.obstacle : *b.obstacle, across, lack);
    }

    /// The contacts are in the order of their distance.
    void collide(std::span<const ParticleContact> contacts, float dragShare) {
        const ParticleContact& nearest = contacts.front();
        const ParticleContact* second = secondWallOf(contacts);
        const bool isPinched = second && nearest.distance + second->distance < 2 * radius &&
                               dot(second->normal, nearest.normal) < -tuning::liquid::kSameWall;
        drag(nearest, dragShare);
        if (second) {
            const float share = tuning::liquid::kGapDrag * narrownessOf(contacts, radius / tuning::liquid::kRadius);
            for (const ParticleContact* wall : {&nearest, second})
                slow(*wall->obstacle, share);
        }
        if (isPinched) {
            escape(nearest, *second);
        } else {
            if (second)
                keepOut(*second, radius);
            keepOut(nearest, radius);
        }
        // Whatever else happens, it crosses no wall. One that cannot move has the last word.
        for (const bool isDynamic : {true, false}) {
            for (const ParticleContact& contact : contacts) {
                if (contact.obstacle->isDynamic == isDynamic && contact.distance > 0 && !(isPinched && isDynamic))
                    keepOut(contact, std::min(contact.distance, radius / 4));
            }
        }
    }
};

} // namespace

void collideParticles(Particles& particles, const Sph& sph, std::span<const ParticleContact> contacts, float seconds,
                      float pushOutSpeed) {
    const float area = particles.size * particles.size;
    forEachParticleOf(contacts, [&](std::span<const ParticleContact> own) {
        const std::uint32_t particle = own.front().particle;
        const LiquidMaterial material = sph.materialOf(particle);
        Collider collider{particles.position(particle),
                          particles.velocity(particle),
                          material.density * area,
                          tuning::liquid::kRadius * particles.size,
                          seconds,
                          pushOutSpeed};
        collider.collide(own, std::min(1.0F, tuning::liquid::kWallDrag * material.viscosity * seconds / area));
        particles.vx[particle] = collider.velocity.x;
        particles.vy[particle] = collider.velocity.y;
    });
}

} // namespace topple
