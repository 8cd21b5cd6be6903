#include "model/physics/box2d/surfaces.h"

#include "model/geometry/outline.h"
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

SurfaceListener::SurfaceListener(Box2dWorld& world, const StepInput& input)
    : world_(world), hasSurfaces_(input.hasSurfaces), rules_(input.rules) {
    world_.b2.SetContactListener(this);
    // A contact that wakes within the step is solved without a call of PreSolve().
    for (b2Contact* contact = world_.b2.GetContactList(); contact && rules_; contact = contact->GetNext())
        takeMaterial(*contact);
}

SurfaceListener::~SurfaceListener() {
    world_.b2.SetContactListener(nullptr);
    // Between steps, a contact's settings follow from its shapes alone.
    for (b2Contact* contact = world_.b2.GetContactList(); contact && rules_; contact = contact->GetNext()) {
        contact->ResetFriction();
        contact->ResetRestitution();
    }
}

void SurfaceListener::takeMaterial(b2Contact& contact) const {
    b2Body* a = contact.GetFixtureA()->GetBody();
    b2Body* b = contact.GetFixtureB()->GetBody();
    const ContactMaterial material = rules_->materialOf(world_.idOf(a), shapeOf(contact.GetFixtureA()), world_.idOf(b),
                                                        shapeOf(contact.GetFixtureB()));
    contact.SetRestitution(material.restitution);
    contact.SetFriction(material.friction);
    const b2Manifold& manifold = *contact.GetManifold();
    if (manifold.pointCount == 0 || material.friction == material.staticFriction)
        return;
    b2WorldManifold placed;
    contact.GetWorldManifold(&placed);
    const b2Vec2 velocity =
        b->GetLinearVelocityFromWorldPoint(placed.points[0]) - a->GetLinearVelocityFromWorldPoint(placed.points[0]);
    const auto inverseMassOf = [](const b2Body* body) { return body->GetMass() > 0 ? 1 / body->GetMass() : 0; };
    const float load = std::max(std::abs(b2Dot(world_.b2.GetGravity(), placed.normal)) / world_.engineStepsPerSecond(),
                                manifold.points[0].normalImpulse * (inverseMassOf(a) + inverseMassOf(b)));
    const float slip = b2Dot(velocity, b2Cross(placed.normal, 1.0F)) - contact.GetTangentSpeed();
    // A slip below a small share of what friction stops in a step is noise, unless static friction was at its limit.
    const bool wasAtLimit = std::ranges::all_of(
        std::span(manifold.points, std::size_t(manifold.pointCount)), [&](const b2ManifoldPoint& point) {
            return point.normalImpulse > 0 &&
                   std::abs(point.tangentImpulse) >= 0.999F * material.staticFriction * point.normalImpulse;
        });
    contact.SetFriction(material.frictionAt(slip, (wasAtLimit ? 0.001F : 0.1F) * load +
                                                      std::max(0.0F, -b2Dot(velocity, placed.normal))));
}

bool SurfaceListener::isOnAnotherStretch(b2Fixture* rider, b2Fixture* track, int child) const {
    if (!shapeOf(track).isTrack())
        return false;
    b2EdgeShape edge;
    if (track->GetType() == b2Shape::e_chain)
        static_cast<const b2ChainShape*>(track->GetShape())->GetChildEdge(&edge, child);
    else
        edge = *static_cast<const b2EdgeShape*>(track->GetShape());
    const Points line = withoutDoubledPoints(shapeOf(track).points, false);
    const Vec2 ends = fromBox2d(edge.m_vertex1 + edge.m_vertex2);
    const auto side =
        std::ranges::adjacent_find(line, [ends](Vec2 from, Vec2 to) { return from + to == ends; }) - line.begin();
    return side < std::ssize(line) &&
           rules_->passes(world_.idOf(rider->GetBody()), world_.idOf(track->GetBody()), turnsAlong(line)[side]);
}

void SurfaceListener::PreSolve(b2Contact* contact, const b2Manifold* old) {
    b2Fixture* a = contact->GetFixtureA();
    b2Fixture* b = contact->GetFixtureB();
    if (hasSurfaces_)
        takeSurfaceSpeed(*contact);
    if (rules_)
        takeMaterial(*contact);
    if (rules_ &&
        (isOnAnotherStretch(a, b, contact->GetChildIndexB()) || isOnAnotherStretch(b, a, contact->GetChildIndexA())))
        return contact->SetEnabled(false);
    if (!shapeOf(a).oneWay && !shapeOf(b).oneWay)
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
