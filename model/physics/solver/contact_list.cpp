// Each sub-step builds the list of contacts anew, by merging the broad phase's pairs with the old list. Both are sorted
// by key, so a contact finds its warm-start data in one pass, and the order of solving follows from the scene alone.

#include "model/physics/solver/contact_list.h"

#include "model/core/assertion.h"
#include "model/physics/common/one_way.h"
#include "model/physics/common/tuning.h"

#include <iterator>
#include <utility>

namespace topple::solver {
namespace {

void mixMaterials(Contact& contact, const Shape& a, const Shape& b) {
    contact.friction = frictionBetween(a, b);
    contact.surfaceSpeed = a.surfaceSpeed + b.surfaceSpeed;
    contact.restitution = restitutionBetween(a, b);
    if (a.restitutionThreshold && b.restitutionThreshold)
        contact.bounceThreshold = std::min(*a.restitutionThreshold, *b.restitutionThreshold);
    else
        contact.bounceThreshold = a.restitutionThreshold.value_or(b.restitutionThreshold.value_or(0));
}

/// Positions are relative to the centre of body A.
OneWayContact oneWayContactOf(const Manifold& manifold, const Hull& a, const SolverBody& bodyA, const Hull& b,
                              const SolverBody& bodyB, bool wasLoaded) {
    const auto sideOf = [&](const Hull& hull, const SolverBody& body, Vec arm) {
        Transform place;
        place.origin = (body.origin() - bodyA.center).rounded();
        place.cos = float(body.rotation.cos);
        place.sin = float(body.rotation.sin);
        const Vec center = body.center - bodyA.center;
        return OneWayContact::Side{*body.design,
                                   *hull.shape,
                                   place,
                                   center.rounded(),
                                   body.velocity.rounded(),
                                   float(body.angularVelocity),
                                   (center + arm).rounded()};
    };
    const Manifold::Point& first = manifold.points[0];
    const Manifold::Point& last = manifold.points[manifold.count - 1];
    return {sideOf(a, bodyA, (first.armA + last.armA) * 0.5),
            sideOf(b, bodyB, (first.armB + last.armB) * 0.5),
            manifold.normal.rounded(),
            float(std::min(first.separation, last.separation)),
            float(tuning::kOneWayDepth * slopFor(std::min(a.minExtent, b.minExtent))),
            wasLoaded};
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

ContactList::Findings ContactList::find(const SolverBodies& bodies, const BroadPhase& broadPhase,
                                        const JoinedPairs& joined, const StepContext& context, Scope scope) {
    const std::size_t maxOverlaps = tuning::kMaxOverlaps + tuning::kMaxOverlapsPerHull * broadPhase.hullCount();
    Findings findings;
    std::size_t overlaps = 0;
    std::swap(active, previous_);
    active.clear();
    const auto isDue = [&](BodyIndex a, BodyIndex b) {
        return scope == Scope::All || bodies[a].deflected || bodies[b].deflected;
    };
    const auto passOver = [&](const Contact& old) {
        if (!isDue(old.a, old.b))
            active.push_back(old);
        else if (old.touches || old.bounced) // It has yet to report that it parted.
            active.push_back(historyOf(old));
    };

    auto next = previous_.cbegin();
    for (const BroadPhase::Pair& pair : broadPhase.pairs()) {
        if (!broadPhase.sweepsOverlap(pair))
            continue;
        const Hull& a = broadPhase.hull(pair.a);
        const Hull& b = broadPhase.hull(pair.b);
        const SolverBody& bodyA = bodies[a.body];
        const SolverBody& bodyB = bodies[b.body];
        if (!(bodyA.isActive() || bodyB.isActive()) || !isDue(a.body, b.body) ||
            (bodyA.hasJoints && bodyB.hasJoints && joined.contains(pair.key.bodies)))
            continue;
        const Manifold manifold = manifoldOf(a, bodyA, b, bodyB, context);
        const bool isSensor = a.shape->sensor || b.shape->sensor;
        if (isSensor ? manifold.separation > 0 : manifold.count == 0)
            continue;
        if (!isSensor && (a.shape->oneWay || b.shape->oneWay)) {
            const auto old = std::ranges::lower_bound(next, previous_.cend(), pair.key, {}, &Contact::key);
            const bool wasLoaded =
                old != previous_.end() && old->key == pair.key &&
                std::ranges::any_of(old->points(), [](const Contact::Point& point) { return point.normal.force > 0; });
            if (passesThrough(oneWayContactOf(manifold, a, bodyA, b, bodyB, wasLoaded)))
                continue;
        }
        if (const BodyIndex other = bodyA.isActive() ? b.body : a.body;
            !isSensor && bodies[other].isDynamic() && !bodies[other].awake) {
            findings.sleepers.push_back(other);
            continue;
        }
        const double minExtent = std::min(a.minExtent, b.minExtent);
        const double slop = slopFor(minExtent);
        if (manifold.separation < -slop && ++overlaps > maxOverlaps) {
            findings.crowd = a.body;
            break;
        }

        for (; next != previous_.end() && next->key < pair.key; ++next)
            passOver(*next);
        const Contact* old = next != previous_.end() && next->key == pair.key ? &*next++ : nullptr;
        TOPPLE_ASSERT(active.empty() || active.back().key <= pair.key);
        Contact& contact = active.emplace_back();
        contact.key = pair.key;
        contact.a = a.body;
        contact.b = b.body;
        if (old) {
            contact.touches = old->touches;
            contact.bounced = old->bounced;
            contact.arrivalImpulse = old->arrivalImpulse;
        }
        contact.isNear = contact.isSensor = isSensor;
        if (isSensor)
            continue;
        contact.minExtent = float(minExtent);
        mixMaterials(contact, *a.shape, *b.shape);
        contact.setPoints(manifold, bodyA, bodyB, old);
        for (const Contact::Point& point : contact.points())
            contact.isNear |= point.separation <
                              (contact.touches ? slop / tuning::kTouchEndDivisor : slop / tuning::kTouchBeginDivisor);
    }
    std::for_each(next, previous_.cend(), passOver);
    return findings;
}

void ContactList::finish(const StepContext& context, std::vector<ContactEvent>* events) {
    const double rate = 1 / context.dt;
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

void ContactList::partition(const SolverBodies& bodies) {
    previous_.clear();
    std::ranges::merge(active, dormant, std::back_inserter(previous_), {}, &Contact::key, &Contact::key);
    active.clear();
    dormant.clear();
    for (const Contact& contact : previous_)
        (bodies[contact.a].isActive() || bodies[contact.b].isActive() ? active : dormant).push_back(contact);
}

void ContactList::dropOrphans(const SolverBodies& bodies) {
    for (Contacts* list : {&active, &dormant}) {
        std::erase_if(*list, [&](const Contact& contact) {
            return bodies[contact.a].hulls.empty() || bodies[contact.b].hulls.empty() ||
                   (bodies[contact.a].type == BodyType::Static && bodies[contact.b].type == BodyType::Static);
        });
    }
}

} // namespace topple::solver
