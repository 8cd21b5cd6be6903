#include "model/physics/solver/sub_step.h"

#include "model/physics/solver/sleep.h"

namespace topple::solver {

void SubStepper::begin(const Tick& tick, const StepOptions& options) {
    if (hasForces_ || !pushes_.empty()) {
        for (Mover& mover : live_.movers) {
            mover.force = {};
            mover.torque = 0;
        }
    }
    pushes_ = options.pushes;
    impacts_.ledger = ledger_ = options.ledger;
    hasForces_ = field_.begin(live_.scene, live_.links.keysDown);
    findForces(tick, true);
}

void SubStepper::findForces(const Tick& tick, bool wakes) {
    if (hasForces_) {
        for (Subject& subject : field_.subjects()) {
            const Mover& mover = live_.movers[live_.moverAtSlot[subject.slot]];
            std::tie(subject.center, subject.turn, subject.localCenter, subject.velocity, subject.spin, subject.mass,
                     subject.inertia, subject.awake) =
                std::tie(mover.center, mover.turn, mover.localCenter, mover.velocity, mover.spin, mover.mass,
                         mover.inertia, mover.awake);
        }
        field_.act(tick.seconds);
        for (const Push& push : pushes_) {
            live_.movers[live_.moverOf(push.body)].force = {};
            live_.movers[live_.moverOf(push.body)].torque = 0;
        }
        for (const Subject& subject : field_.subjects()) {
            const MoverIndex index = live_.moverAtSlot[subject.slot];
            live_.movers[index].force = subject.force;
            live_.movers[index].torque = subject.torque;
            if (wakes && subject.mustWake)
                live_.wake(index);
        }
    }
    for (const Push& push : pushes_) {
        if (const MoverIndex index = live_.moverOf(push.body); live_.movers[index].isDynamic()) {
            live_.movers[index].force += Vec::of(push.force);
            live_.movers[index].torque += push.torque;
            if (wakes)
                live_.wake(index);
        }
    }
}

std::optional<Halt> SubStepper::take(const Tick& tick, std::vector<ContactEvent>* events) {
    constexpr int kMaxRicochets = 3;
    prepare(tick);
    if (auto halt = findContacts(tick, ContactList::Scope::All))
        return halt;
    for (int i = 0; impacts_.resolve(live_.contacts.active, live_.movers, live_.links, tick, i == kMaxRicochets); ++i) {
        if (auto halt = findContacts(tick, ContactList::Scope::Struck))
            return halt;
        for (const MoverIndex index : live_.active)
            live_.movers[index].struck = false;
    }
    kick(Phase::BeforeDrift, tick);
    drift(tick);
    if (hasForces_)
        findForces(tick, false);
    kick(Phase::AfterDrift, tick);
    if (ledger_) {
        for (const Contact& contact : live_.contacts.active)
            contact.enterIn(*ledger_, live_.movers);
    }
    live_.contacts.finish(tick, events);
    return runaways();
}

void SubStepper::prepare(const Tick& tick) {
    live_.updateLinks();
    if (live_.isStirred)
        spreadWaking(live_);
    linkages_.clear();
    for (Linkage& linkage : live_.links.linkages()) {
        if (live_.movers[linkage.members().front()].awake) {
            linkages_.push_back(&linkage);
            linkage.measure(live_.movers);
            linkage.steady(tick, live_.movers);
        }
    }
}

std::optional<Halt> SubStepper::findContacts(const Tick& tick, ContactList::Scope scope) {
    // Sleepers that wake may meet further ones. The last of those wait for the next sub-step.
    constexpr int kMaxWakings = 3;
    for (int wakings = 0;; ++wakings) {
        for (const MoverIndex index : live_.active) {
            if (const Mover& mover = live_.movers[index]; scope == ContactList::Scope::All || mover.struck)
                live_.neighbours.place(mover, tick);
        }
        if (const auto crowd = live_.neighbours.updatePairs(live_.movers))
            return haltForCrowdAround(*crowd);
        const auto [sleepers, crowd] =
            live_.contacts.find(live_.movers, live_.neighbours, live_.links.joinedPairs(), tick, scope);
        if (crowd)
            return haltForCrowdAround(*crowd);
        if (sleepers.empty() || wakings == kMaxWakings)
            return std::nullopt;
        for (const MoverIndex sleeper : sleepers)
            live_.wake(sleeper);
        prepare(tick);
        scope = ContactList::Scope::All;
    }
}

void SubStepper::kick(Phase phase, const Tick& tick) {
    Movers& movers = live_.movers;
    const double half = tick.seconds / 2;
    if (ledger_)
        field_.enterIn(*ledger_, half);
    for (const MoverIndex index : live_.active) {
        Mover& mover = movers[index];
        if (!mover.isDynamic())
            continue;
        const Body& body = *mover.body;
        mover.push(tick.gravity * (half * body.gravityScale * mover.mass) + mover.force * half, mover.torque * half);
        if (body.linearDamping > 0)
            mover.velocity = mover.velocity * (1 / (1 + half * body.linearDamping));
        if (body.angularDamping > 0)
            mover.spin /= 1 + half * body.angularDamping;
    }
    for (Linkage* linkage : linkages_)
        linkage->begin(phase, tick, movers);
    Contacts& contacts = live_.contacts.active;
    for (Contact& contact : contacts)
        contact.guess(tick, movers[contact.a], movers[contact.b]);
    // There and back: sweeps that all go one way set a large heap swaying.
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        Contact& contact = contacts[phase == Phase::BeforeDrift ? i : contacts.size() - 1 - i];
        contact.solve(phase, tick, movers[contact.a], movers[contact.b]);
    }
    for (Linkage* linkage : linkages_) {
        linkage->solve(movers);
        linkage->end(phase, tick);
    }
}

void SubStepper::drift(const Tick& tick) {
    for (const MoverIndex index : live_.active) {
        Mover& mover = live_.movers[index];
        mover.center += mover.velocity * tick.seconds + std::exchange(mover.lag, {});
        if (const double turned = mover.spin * tick.seconds + std::exchange(mover.angleLag, 0); turned != 0)
            mover.turn = Turn::by(mover.angle += turned);
    }
    for (Linkage* linkage : linkages_)
        linkage->measure(live_.movers);
}

std::optional<Halt> SubStepper::runaways() const {
    std::vector<BodyId> bodies;
    for (const MoverIndex index : live_.active) {
        const Mover& mover = live_.movers[index];
        if (!isSound({mover.center.rounded(), 0, mover.velocity.rounded(), float(mover.spin)}))
            bodies.push_back(mover.body->id);
    }
    if (bodies.empty())
        return std::nullopt;
    std::ranges::sort(bodies);
    return haltForRunaways(live_.scene, std::move(bodies));
}

Halt SubStepper::haltForCrowdAround(MoverIndex middle) const {
    std::vector<BodyId> bodies;
    for (const MoverIndex index : live_.neighbours.around(live_.movers[middle]))
        bodies.push_back(live_.movers[index].body->id);
    return haltForCrowd(live_.scene, std::move(bodies));
}

std::optional<Halt> SubStepper::crowding() {
    live_.updateLinks();
    std::optional<MoverIndex> crowd = live_.neighbours.updatePairs(live_.movers);
    if (!crowd)
        crowd = ContactList()
                    .find(live_.movers, live_.neighbours, live_.links.joinedPairs(), {}, ContactList::Scope::All)
                    .crowd;
    return crowd ? std::optional(haltForCrowdAround(*crowd)) : std::nullopt;
}

std::optional<Fault> SubStepper::fault(const Tick& tick) const {
    const Movers& movers = live_.movers;
    for (const Contact& contact : live_.contacts.active) {
        for (const Contact::Point& point : contact.points()) {
            if (point.gap > -0.2 * contact.minExtent)
                continue;
            const Mover& a = movers[contact.a];
            const Mover& b = movers[contact.b];
            // Only a lasting load counts: not an impact, nor an overlap that is being undone.
            const double sunk =
                kSoftness / kSoftCorrection * point.normal.give * point.normal.force * tick.seconds * tick.seconds / 2;
            if (sunk > 0.2 * contact.minExtent && (a.velocity - b.velocity).length() < contact.minExtent)
                return Fault{Fault::Kind::Squeezed, (a.invMass > b.invMass ? a : b).body->id};
        }
    }
    for (const Linkage* linkage : linkages_) {
        if (const auto mover = linkage->stretched(tick, movers))
            return Fault{Fault::Kind::Stretched, movers[*mover].body->id};
    }
    return std::nullopt;
}

} // namespace topple::solver
