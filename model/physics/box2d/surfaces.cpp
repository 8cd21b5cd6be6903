#include "model/physics/box2d/surfaces.h"

#include "model/physics/common/one_way.h"
#include "model/physics/common/tuning.h"

namespace topple {
namespace {

OneWayContact::Side sideOf(const Scene& scene, b2Fixture* fixture, b2Vec2 point) {
    b2Body* body = fixture->GetBody();
    Transform place;
    place.origin = fromBox2d(body->GetPosition());
    place.cos = body->GetTransform().q.c;
    place.sin = body->GetTransform().q.s;
    return {*scene.bodies.atSlot(slotOf(body)),
            shapeOf(fixture),
            place,
            fromBox2d(body->GetWorldCenter()),
            fromBox2d(body->GetLinearVelocity()),
            body->GetAngularVelocity(),
            fromBox2d(point)};
}

} // namespace

SurfaceListener::SurfaceListener(Box2dWorld& world, bool hasSurfaces) : world_(world), hasSurfaces_(hasSurfaces) {
    world_.b2.SetContactListener(this);
}

SurfaceListener::~SurfaceListener() {
    world_.b2.SetContactListener(nullptr);
}

void SurfaceListener::PreSolve(b2Contact* contact, const b2Manifold* old) {
    if (!hasSurfaces_)
        return;
    takeSurfaceSpeed(*contact);
    if (!isOneWay(*contact))
        return;
    b2WorldManifold placed;
    contact->GetWorldManifold(&placed);
    const int last = contact->GetManifold()->pointCount - 1;
    const b2Vec2 middle = 0.5F * (placed.points[0] + placed.points[last]);
    const b2Vec2 halfGap = 0.25F * (placed.separations[0] + placed.separations[last]) * placed.normal;
    const auto pushed = [](const b2ManifoldPoint& point) { return point.normalImpulse > 0; };
    contact->SetEnabled(
        !passesThrough({sideOf(world_.scene, contact->GetFixtureA(), middle - halfGap),
                        sideOf(world_.scene, contact->GetFixtureB(), middle + halfGap), fromBox2d(placed.normal),
                        std::min(placed.separations[0], placed.separations[last]), tuning::kBox2dOneWayDepth,
                        std::ranges::any_of(std::span(old->points, old->pointCount), pushed)}));
}

} // namespace topple
