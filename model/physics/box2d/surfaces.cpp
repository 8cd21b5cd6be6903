#include "model/physics/box2d/surfaces.h"

#include "model/physics/common/one_way.h"
#include "model/physics/common/tuning.h"

namespace topple {
namespace {

bool landsOn(b2Fixture& platform, b2Fixture& other, b2Vec2 normal, const b2WorldManifold& placed) {
    const b2Body& below = *platform.GetBody();
    const b2Body& above = *other.GetBody();
    const b2Vec2 point = placed.points[0] - 0.5F * placed.separations[0] * normal;
    const b2Vec2 parting = above.GetLinearVelocityFromWorldPoint(point) - below.GetLinearVelocityFromWorldPoint(point);
    return OneWayContact{fromBox2d(below.GetWorldVector({0, 1})),
                         fromBox2d(normal),
                         fromBox2d(point),
                         b2Dot(parting, normal),
                         shapeOf(&other),
                         {fromBox2d(above.GetPosition()), above.GetAngle()}}
        .isLanding(tuning::kBox2dOneWayDepth);
}

} // namespace

SurfaceListener::SurfaceListener(b2World& world, bool hasSurfaces) : world_(world), hasSurfaces_(hasSurfaces) {
    world_.SetContactListener(this);
}

SurfaceListener::~SurfaceListener() {
    world_.SetContactListener(nullptr);
}

void SurfaceListener::PreSolve(b2Contact* contact, const b2Manifold* old) {
    if (!hasSurfaces_)
        return;
    takeSurfaceSpeed(*contact);
    b2Fixture& a = *contact->GetFixtureA();
    b2Fixture& b = *contact->GetFixtureB();
    const auto carries = [](const b2ManifoldPoint& point) { return point.normalImpulse > 0; };
    if ((!shapeOf(&a).oneWay && !shapeOf(&b).oneWay) ||
        std::ranges::any_of(std::span(old->points, old->pointCount), carries))
        return;
    b2WorldManifold placed;
    contact->GetWorldManifold(&placed);
    contact->SetEnabled((!shapeOf(&a).oneWay || landsOn(a, b, placed.normal, placed)) &&
                        (!shapeOf(&b).oneWay || landsOn(b, a, -placed.normal, placed)));
}

} // namespace topple
