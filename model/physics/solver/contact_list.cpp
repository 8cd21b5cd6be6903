#include "model/physics/solver/contact_list.h"

#include "model/physics/common/one_way.h"

namespace topple::solver {
namespace {

void takeMaterial(Contact& contact, const Shape& a, const Shape& b) {
    contact.friction = frictionBetween(a, b);
    contact.surfaceSpeed = a.surfaceSpeed + b.surfaceSpeed;
    contact.restitution = restitutionBetween(a, b);
    if (a.restitutionThreshold && b.restitutionThreshold)
        contact.bounceThreshold = std::min(*a.restitutionThreshold, *b.restitutionThreshold);
    else
        contact.bounceThreshold = a.restitutionThreshold.value_or(b.restitutionThreshold.value_or(0));
}

/// Whether a one-way hull stops the other. The normal points out of it, and the arm to its surface.
bool stops(const Mover& platform, const Hull& hull, const Mover& other, Vec normal, Vec arm, Vec otherArm) {
    // From the platform's centre, as floats are too coarse far out.
    const Vec parting = other.velocity + otherArm.left() * other.spin - platform.velocity - arm.left() * platform.spin;
    return OneWayMeeting{(platform.turn * Vec{0, 1}).rounded(),
                         normal.rounded(),
                         arm.rounded(),
                         float(parting.dot(normal)),
                         *hull.shape,
                         {(other.origin() - platform.center).rounded(), float(other.angle)}}
        .isLanding(float(2 * slopFor(other.minExtent)));
}

bool passesThrough(const Manifold& manifold, const Hull& a, const Mover& moverA, const Hull& b, const Mover& moverB) {
    const auto& [armA, armB, gap] = manifold.points[0];
    return (a.shape->oneWay && !stops(moverA, b, moverB, manifold.normal, armA, armB)) ||
           (b.shape->oneWay && !stops(moverB, a, moverA, -manifold.normal, armB, armA));
}

/// What is left of a contact when its points are gone.
Contact historyOf(const Contact& old) {
    return {.key = old.key,
            .a = old.a,
            .b = old.b,
            .touches = old.touches,
            .bounced = old.bounced,
            .isSensor = old.isSensor,
            .arrivalImpulse = old.arrivalImpulse};
}

} // namespace

ContactList::Findings ContactList::find(const Movers& movers, const Neighbours& neighbours, const JoinedPairs& joined,
                                        const Tick& tick, Scope scope) {
    // As many as 550 bodies on one spot have.
    const std::size_t maxOverlaps = 150'000 + 4 * neighbours.hullCount();
    Findings findings;
    std::size_t overlaps = 0;
    std::swap(active, previous_);
    active.clear();
    const auto isDue = [&](MoverIndex a, MoverIndex b) {
        return scope == Scope::All || movers[a].struck || movers[b].struck;
    };
    const auto passOver = [&](const Contact& old) {
        if (!isDue(old.a, old.b))
            active.push_back(old);
        else if (old.touches || old.bounced) // It has yet to report that it parted.
            active.push_back(historyOf(old));
    };

    auto next = previous_.cbegin();
    for (const Neighbours::Pair& pair : neighbours.pairs()) {
        if (!neighbours.sweepsOverlap(pair))
            continue;
        const Hull& a = neighbours.hull(pair.a);
        const Hull& b = neighbours.hull(pair.b);
        const Mover& moverA = movers[a.mover];
        const Mover& moverB = movers[b.mover];
        if (!(moverA.isActive() || moverB.isActive()) || !isDue(a.mover, b.mover) ||
            (moverA.linked && moverB.linked && joined.contains(pair.key.bodies)))
            continue;
        const Manifold manifold = manifoldOf(a, moverA, b, moverB, tick);
        const bool isSensor = a.shape->sensor || b.shape->sensor;
        if (isSensor ? manifold.separation > 0 : manifold.count == 0)
            continue;
        if (!isSensor && (a.shape->oneWay || b.shape->oneWay) && passesThrough(manifold, a, moverA, b, moverB)) {
            // What it carries stays, however far the load presses that in.
            const auto old = std::ranges::lower_bound(next, previous_.cend(), pair.key, {}, &Contact::key);
            if (old == previous_.end() || old->key != pair.key ||
                std::ranges::none_of(old->points(), [](const Contact::Point& point) { return point.normal.force > 0; }))
                continue;
        }
        if (const MoverIndex other = moverA.isActive() ? b.mover : a.mover;
            !isSensor && movers[other].isDynamic() && !movers[other].awake) {
            findings.sleepers.push_back(other);
            continue;
        }
        const double minExtent = std::min(a.minExtent, b.minExtent);
        const double slop = slopFor(minExtent);
        if (manifold.separation < -slop && ++overlaps > maxOverlaps) {
            findings.crowd = a.mover;
            break;
        }

        for (; next != previous_.end() && next->key < pair.key; ++next)
            passOver(*next);
        const Contact* old = next != previous_.end() && next->key == pair.key ? &*next++ : nullptr;
        Contact& contact = active.emplace_back();
        contact.key = pair.key;
        contact.a = a.mover;
        contact.b = b.mover;
        if (old) {
            contact.touches = old->touches;
            contact.bounced = old->bounced;
            contact.arrivalImpulse = old->arrivalImpulse;
        }
        contact.isNear = contact.isSensor = isSensor;
        if (isSensor)
            continue;
        contact.minExtent = float(minExtent);
        takeMaterial(contact, *a.shape, *b.shape);
        contact.setPoints(manifold, moverA, moverB, old);
        for (const Contact::Point& point : contact.points())
            contact.isNear |= point.gap < (contact.touches ? slop / 2 : slop / 50);
    }
    std::for_each(next, previous_.cend(), passOver);
    return findings;
}

void ContactList::finish(const Tick& tick, std::vector<ContactEvent>* events) {
    const double rate = 1 / tick.seconds;
    for (auto contact = active.begin(); contact != active.end();) {
        const PairKey first = contact->key;
        bool touched = false;
        bool touches = false;
        bool sensor = false;
        double impulse = 0;
        for (; contact != active.end() && contact->key.bodies == first.bodies; ++contact) {
            for (Contact::Point& point : contact->points()) {
                contact->arrivalImpulse += point.normal.impulse;
                point.normal.force = point.normal.impulse * rate;
                point.friction.force = point.friction.impulse * rate;
            }
            touched |= contact->touches;
            sensor |= contact->isSensor;
            touches |= contact->touches = std::exchange(contact->bounced, false) || contact->isNear;
            impulse += contact->touches ? std::exchange(contact->arrivalImpulse, 0) : contact->arrivalImpulse;
        }
        if (events && touches != touched)
            events->push_back({first.bodyA(), first.bodyB(), touches, touches ? float(impulse) : 0, sensor});
    }
}

void ContactList::sortOut(const Movers& movers) {
    previous_.clear();
    std::ranges::merge(active, dormant, std::back_inserter(previous_), {}, &Contact::key, &Contact::key);
    active.clear();
    dormant.clear();
    for (const Contact& contact : previous_)
        (movers[contact.a].isActive() || movers[contact.b].isActive() ? active : dormant).push_back(contact);
}

void ContactList::dropOrphans(const Movers& movers) {
    for (Contacts* list : {&active, &dormant}) {
        std::erase_if(*list, [&](const Contact& contact) {
            return movers[contact.a].hulls.empty() || movers[contact.b].hulls.empty();
        });
    }
}

} // namespace topple::solver
