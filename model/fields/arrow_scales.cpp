#include "model/fields/arrow_scales.h"

#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {

std::vector<BodyId> bodiesWithArrows(const Scene& scene) {
    std::vector<BodyId> bodies;
    for (const ItemRef item : scene.metadata.items()) {
        const Body* body =
            item.kind == ItemKind::Body && scene.metadata.of(item).arrows.any() ? scene.find<Body>(item) : nullptr;
        if (body && body->enabled && body->moves() && !scene.metadata.of(item).hidden &&
            bodies.size() < kMaxBodiesWithArrows)
            bodies.push_back(body->id);
    }
    return bodies;
}

float arrowSizeOf(const Body& body) {
    float area = 0;
    for (const Shape& shape : body.shapes)
        area += areaOf(shape);
    return area > 0 ? std::min(reachOf(body), std::sqrt(area) * 0.8F) : reachOf(body);
}

ArrowScales::ArrowScales(const Scene& scene) {
    const float gravity = scene.world.gravity == Vec2{} ? kUsualGravity : length(scene.world.gravity);
    float reach = 0.01F;
    float mass = 1e-9F;
    float speed = 0;
    for (const BodyId id : bodiesWithArrows(scene)) {
        const Body& body = *scene.bodies.find(id);
        reach = std::max(reach, arrowSizeOf(body));
        mass = std::max(mass, massOf(body).mass);
        speed = std::max(speed, length(body.start.linearVelocity));
    }
    const auto fitting = [metres = 5 * reach](float amount) {
        return float(roundedUp(std::max(amount / metres, 1e-12F)));
    };
    force = scene.view.forceScale.value_or(fitting(mass * gravity));
    velocity = scene.view.velocityScale.value_or(fitting(speed > 0 ? speed : std::sqrt(10 * gravity * reach)));
    acceleration = scene.view.accelerationScale.value_or(fitting(gravity));
}

ArrowScales::ArrowScales(const WorldState& state) : ArrowScales(state.scene) {
    const View& view = state.scene.view;
    if (!view.area)
        return;
    const float room = std::max(0.45F * std::min(view.area->size().x, view.area->size().y), 1e-3F);
    const auto fit = [room](float& scale, std::optional<float> given, Vec2 vector) {
        if (!given && length(vector) > scale * room)
            scale = float(roundedUp(length(vector) / room));
    };
    for (const FreeBody& body : state.freeBodies) {
        for (const ActingForce& each : body.forces)
            fit(force, view.forceScale, each.force);
        fit(acceleration, view.accelerationScale, body.acceleration);
    }
    for (const BodyId id : bodiesWithArrows(state.scene))
        fit(velocity, view.velocityScale, state.motionOf(id)->linearVelocity);
}

} // namespace topple
