#include "model/physics/common/special_bodies.h"

namespace topple {

void SpecialBodies::follow(const Table<Body>& bodies) {
    if (bodies.sharesAllWith(bodies_))
        return;
    for (const Change<Body>& change : bodies.changesSince(bodies_)) {
        const Body* body = change.after && change.after->enabled ? change.after.get() : nullptr;
        const auto list = [&](std::set<BodyId>& ids, bool belongs) {
            belongs ? void(ids.insert(change.id())) : void(ids.erase(change.id()));
        };
        const auto isSurface = [](const Shape& shape) { return shape.oneWay || shape.surfaceSpeed != 0; };
        list(withPaths, body && body->followsPath());
        list(withSensors, body && std::ranges::any_of(body->shapes, &Shape::sensor));
        list(withStaticFriction, body && std::ranges::any_of(body->shapes, [](const Shape& shape) {
                                     return shape.staticFriction.has_value();
                                 }));
        list(withStickyShapes, body && std::ranges::any_of(body->shapes, &Shape::sticky));
        list(withStrength, body && body->shatterImpulse);
        list(withTracks, body && std::ranges::any_of(body->shapes, &Shape::isTrack));
        list(withSurfaces, body && std::ranges::any_of(body->shapes, isSurface));
    }
    bodies_ = bodies;
}

} // namespace topple
