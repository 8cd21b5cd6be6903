#include "model/physics/plain/contact_log.h"

namespace topple {
namespace {

constexpr ContactEvent kCancelledEvent{kWorld, kWorld};

std::uint64_t pairKeyOf(const ContactEvent& event) {
    return std::uint64_t(number(event.a)) << 32 | number(event.b);
}

/// Whether its two bodies touch through another contact. That is in the lists of both, so the shorter one is enough.
bool touchElsewhere(b2Contact& contact) {
    b2Body* a = contact.GetFixtureA()->GetBody();
    b2Body* b = contact.GetFixtureB()->GetBody();
    const auto joins = [&](const b2ContactEdge& edge, const b2Body* other) {
        return edge.other == other && edge.contact != &contact && edge.contact->IsTouching();
    };
    for (b2ContactEdge *ofA = a->GetContactList(), *ofB = b->GetContactList(); ofA && ofB;
         ofA = ofA->next, ofB = ofB->next) {
        if (joins(*ofA, b) || joins(*ofB, a))
            return true;
    }
    return false;
}

} // namespace

ContactLog::ContactLog(LiveWorld& live, bool hasSurfaces, std::vector<ContactEvent>& events,
                       solver::ForceLedger* ledger)
    : SurfaceListener(live.world, hasSurfaces), live_(live), events_(events), ledger_(ledger) {}

ContactLog::~ContactLog() {
    std::erase(events_, kCancelledEvent);
}

ContactEvent ContactLog::eventOf(b2Contact& contact) const {
    const BodyId a = live_.scene.bodies.atSlot(slotOf(contact.GetFixtureA()->GetBody()))->id;
    const BodyId b = live_.scene.bodies.atSlot(slotOf(contact.GetFixtureB()->GetBody()))->id;
    return {std::min(a, b), std::max(a, b)};
}

void ContactLog::note(b2Contact& contact, bool begins) {
    if (touchElsewhere(contact))
        return;
    ContactEvent event = eventOf(contact);
    event.begins = begins;
    event.sensor = contact.GetFixtureA()->IsSensor() || contact.GetFixtureB()->IsSensor();
    if (const auto parted = latest_.extract(pairKeyOf(event)); parted && begins) {
        events_[parted.mapped()] = kCancelledEvent; // It only slid from one shape to the next.
        return;
    }
    latest_[pairKeyOf(event)] = events_.size();
    events_.push_back(event);
}

void ContactLog::PreSolve(b2Contact* contact, const b2Manifold* old) {
    SurfaceListener::PreSolve(contact, old);
    if (ledger_) {
        b2WorldManifold placed;
        contact->GetWorldManifold(&placed);
        normals_[contact] = fromBox2d(placed.normal);
    }
}

void ContactLog::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
    const auto found = latest_.empty() ? latest_.end() : latest_.find(pairKeyOf(eventOf(*contact)));
    for (int point = 0; found != latest_.end() && point < impulse->count; ++point)
        events_[found->second].impulse += impulse->normalImpulses[point];
    if (!normals_.contains(contact))
        return;
    const auto idOf = [this](b2Fixture* fixture) { return live_.scene.bodies.atSlot(slotOf(fixture->GetBody()))->id; };
    for (int point = 0; point < impulse->count; ++point) // Box2D's tangent lies to the right of its normal.
        ledger_->addContact(idOf(contact->GetFixtureA()), idOf(contact->GetFixtureB()),
                            solver::Vec::of(normals_[contact]), impulse->normalImpulses[point],
                            -impulse->tangentImpulses[point]);
}

} // namespace topple
