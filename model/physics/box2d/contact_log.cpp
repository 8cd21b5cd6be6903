#include "model/physics/box2d/contact_log.h"

namespace topple {
namespace {

constexpr ContactEvent kCancelledEvent{kWorld, kWorld};

} // namespace

/// Whether its two bodies touch through another contact. That is in the lists of both, so the shorter one is enough.
bool ContactLog::touchElsewhere(b2Contact& contact) const {
    b2Body* a = contact.GetFixtureA()->GetBody();
    b2Body* b = contact.GetFixtureB()->GetBody();
    const auto joins = [&](const b2ContactEdge& edge, const b2Body* other) {
        return edge.other == other && edge.contact != &contact && edge.contact->IsTouching() &&
               !passing_.contains(edge.contact);
    };
    for (b2ContactEdge *ofA = a->GetContactList(), *ofB = b->GetContactList(); ofA && ofB;
         ofA = ofA->next, ofB = ofB->next) {
        if (joins(*ofA, b) || joins(*ofB, a))
            return true;
    }
    return false;
}

ContactLog::ContactLog(Box2dWorld& world, const StepInput& input)
    : SurfaceListener(world, input), events_(input.events.contacts), recorder_(input.options.recorder) {
    for (const b2Contact* contact = world.b2.GetContactList(); contact && (input.hasSurfaces || input.rules);
         contact = contact->GetNext()) {
        if (contact->IsTouching() && !contact->IsEnabled())
            passing_.insert(contact);
    }
}

ContactLog::~ContactLog() {
    std::erase(events_, kCancelledEvent);
}

void ContactLog::note(b2Contact& contact, bool begins) {
    if (touchElsewhere(contact))
        return;
    const BodyId a = world().idOf(contact.GetFixtureA()->GetBody());
    const BodyId b = world().idOf(contact.GetFixtureB()->GetBody());
    ContactEvent event{std::min(a, b), std::max(a, b), begins};
    event.sensor = contact.GetFixtureA()->IsSensor() || contact.GetFixtureB()->IsSensor();
    if (const auto parted = latest_.extract(keyOfBodies(a, b)); parted && begins) {
        events_[parted.mapped()] = kCancelledEvent; // It only slid from one shape to the next.
        return;
    }
    latest_[keyOfBodies(a, b)] = events_.size();
    events_.push_back(event);
}

void ContactLog::BeginContact(b2Contact* contact) {
    if (mayPassThrough(*contact))
        passing_.insert(contact); // PreSolve() follows at once, and decides.
    else
        note(*contact, true);
}

void ContactLog::EndContact(b2Contact* contact) {
    if (passing_.erase(contact) == 0)
        note(*contact, false);
}

void ContactLog::PreSolve(b2Contact* contact, const b2Manifold* old) {
    SurfaceListener::PreSolve(contact, old);
    if (contact->IsEnabled() ? passing_.erase(contact) > 0 : passing_.insert(contact).second)
        note(*contact, contact->IsEnabled());
    if (recorder_) {
        b2WorldManifold placed;
        contact->GetWorldManifold(&placed);
        normals_[contact] = fromBox2d(placed.normal);
    }
}

void ContactLog::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
    if (latest_.empty() && !recorder_)
        return;
    const BodyId a = world().idOf(contact->GetFixtureA()->GetBody());
    const BodyId b = world().idOf(contact->GetFixtureB()->GetBody());
    const auto found = latest_.find(keyOfBodies(a, b));
    for (int point = 0; found != latest_.end() && point < impulse->count; ++point)
        events_[found->second].impulse += impulse->normalImpulses[point];
    if (!normals_.contains(contact))
        return;
    b2WorldManifold placed;
    contact->GetWorldManifold(&placed);
    const auto armOn = [&](b2Fixture* fixture, int point) {
        return solver::Vec::of(fromBox2d(placed.points[point] - fixture->GetBody()->GetWorldCenter()));
    };
    for (int point = 0; point < impulse->count; ++point) // Box2D's tangent lies to the right of its normal.
        recorder_->addContact(a, b, solver::Vec::of(normals_[contact]), impulse->normalImpulses[point],
                              -impulse->tangentImpulses[point], armOn(contact->GetFixtureA(), point),
                              armOn(contact->GetFixtureB(), point));
}

} // namespace topple
