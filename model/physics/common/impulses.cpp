#include "model/physics/common/impulses.h"

#include "model/physics/common/tuning.h"
#include "model/scene/items/rays.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {

PartialMotion afterImpulse(const Motion& motion, const Transform& place, const Body& body, Vec2 point, Vec2 impulse) {
    const MassData mass = massOf(body);
    const Vec2 velocity = motion.linearVelocity + impulse / mass.mass;
    const float turning = cross(point - place.toWorld(mass.center), impulse);
    return {.velocityX = velocity.x,
            .velocityY = velocity.y,
            .angularVelocity = motion.angularVelocity + (mass.inertia > 0 ? turning / mass.inertia : 0)};
}

float suitableStrength(const Blast& blast, const Table<Body>& bodies, const std::function<Motion(Slot)>& motionAt) {
    const Bounds reach = Bounds::around(blast.center, blast.radius);
    std::vector<float> massesPerMetre;
    for (const Body& body : bodies) {
        if (body.type == BodyType::Dynamic && body.enabled &&
            boundsOf(body, motionAt(*bodies.slotOf(body.id)).transform()).overlaps(reach))
            massesPerMetre.push_back(massOf(body).mass / length(boundsOf(body, Transform()).size()));
    }
    if (massesPerMetre.empty())
        return 0;
    const auto median = massesPerMetre.begin() + std::ssize(massesPerMetre) / 2;
    std::ranges::nth_element(massesPerMetre, median);
    return *median * std::sqrt(tuning::kBlastAcceleration * blast.radius);
}

std::optional<PartialMotion> afterBlast(const Motion& motion, const Transform& place, const Body& body,
                                        const Blast& blast) {
    const Vec2 source = place.toLocal(blast.center);
    if (length(source) > blast.radius + reachOf(body))
        return std::nullopt;
    const Vec2 center = massOf(body).center;
    const Vec2 outwards = center == source ? place.unrotate({0, 1}) : normalized(center - source);
    const Vec2 across = perpendicular(outwards);
    float gap = blast.radius;
    float left = -blast.radius;
    float right = blast.radius;
    for (const Shape& shape : body.shapes) {
        if (shape.sensor)
            continue;
        gap = std::min(gap, distanceToShape(shape, source));
        left = std::max(left, dot(farthestAlong(shape, across) - center, across));
        right = std::min(right, dot(farthestAlong(shape, -across) - center, across));
    }
    if (gap >= blast.radius)
        return std::nullopt;
    const float impulse = *blast.impulsePerMetre * std::min(left - right, 2 * blast.radius) * (1 - gap / blast.radius);
    return afterImpulse(motion, place, body, place.toWorld(center + across * ((left + right) / 2)),
                        place.rotate(outwards) * impulse);
}

} // namespace topple
