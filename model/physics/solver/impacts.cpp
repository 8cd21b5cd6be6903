#include "model/physics/solver/impacts.h"

#include <numeric>

namespace topple::solver {
namespace {

constexpr std::size_t kMaxClusterSize = 64;
constexpr int kMaxSweeps = 200;
/// In solutions of one contact or row for a sub-step. Past it, bounces are solved alone and dead impacts are left to
/// the kicks.
constexpr std::int64_t kWork = 1500;
/// So fast apart that the point takes no part.
constexpr double kNoAim = -1e30;

} // namespace

Impacts::Blow Impacts::blowAt(const Contact& contact, const Contact::Point& point) const {
    const double approach = -contact.partingSpeed(point, (*movers_)[contact.a], (*movers_)[contact.b]);
    if (approach < 1e-7 || (isLast_ && approach * tick_.seconds > contact.minExtent))
        return Blow::None;
    // Less than this is the unrest of what lies on something, and ends the bouncing.
    const double unrest =
        2 * tick_.seconds * (std::abs(tick_.gravity.dot(contact.normal)) + point.normal.force * point.normal.give);
    const double gapLeft = point.gap - approach * tick_.seconds;
    if (approach <= unrest || gapLeft > tick_.fall)
        return Blow::None;
    if (contact.restitution > 0 && approach > contact.bounceThreshold)
        return Blow::Bouncy;
    return approach - std::max(point.gap, 0.0) / tick_.seconds > unrest + 0.01 * contact.minExtent ? Blow::Dead
                                                                                                   : Blow::None;
}

Impacts::Blow Impacts::blowOf(const Contact& contact) const {
    Blow blow = Blow::None;
    for (const Contact::Point& point : contact.points())
        blow = std::max(blow, blowAt(contact, point));
    return blow;
}

bool Impacts::resolve(Contacts& contacts, Movers& movers, Links& links, const Tick& tick, bool isLast) {
    isLast_ = isLast;
    contacts_ = &contacts;
    movers_ = &movers;
    links_ = &links;
    tick_ = tick;
    queue_.clear();
    for (std::uint32_t i = 0; i < contacts.size(); ++i) {
        if (blowOf(contacts[i]) != Blow::None)
            queue_.push_back(i);
    }
    if (queue_.empty())
        return false;
    std::ranges::stable_partition(queue_, [&](std::uint32_t i) { return contacts[i].restitution > 0; });
    listContactsOfMovers();
    isQueued_.assign(contacts.size(), false);
    isMember_.assign(contacts.size(), false);
    isAmongBodies_.assign(movers.size(), false);
    for (const std::uint32_t contact : queue_)
        isQueued_[contact] = true;

    workLeft_ = kWork;
    bool anyStruck = false;
    // Bodies that bounce less than fully can do so without end in an instant. What is left then stops dead.
    for (std::size_t turnsLeft = 2000 + 4 * contacts.size(); !queue_.empty() && turnsLeft > 0; --turnsLeft) {
        const std::uint32_t seed = queue_.front();
        queue_.pop_front();
        isQueued_[seed] = false;
        if (const Blow blow = blowOf(contacts[seed]); blow == Blow::Bouncy || (blow == Blow::Dead && workLeft_ > 0)) {
            const double early = blow == Blow::Bouncy ? secondsUntil(contacts[seed]) : 0;
            gather(seed);
            solveCluster();
            if (early > 0)
                postponeCluster(early);
            anyStruck |= releaseCluster();
        }
    }
    return anyStruck;
}

void Impacts::listContactsOfMovers() {
    const auto forEachEnd = [this](const auto& visit) {
        for (auto i = std::uint32_t(contacts_->size()); i-- > 0;) {
            if (const Contact& contact = (*contacts_)[i]; contact.count > 0) {
                visit(contact.a, i);
                visit(contact.b, i);
            }
        }
    };
    firstOfMover_.assign(movers_->size() + 1, 0);
    forEachEnd([this](MoverIndex mover, std::uint32_t) { ++firstOfMover_[mover]; });
    std::partial_sum(firstOfMover_.begin(), firstOfMover_.end(), firstOfMover_.begin());
    contactsByMover_.resize(firstOfMover_.back());
    forEachEnd([this](MoverIndex mover, std::uint32_t contact) { contactsByMover_[--firstOfMover_[mover]] = contact; });
}

std::span<const std::uint32_t> Impacts::contactsOf(MoverIndex mover) const {
    return std::span(contactsByMover_).subspan(firstOfMover_[mover], firstOfMover_[mover + 1] - firstOfMover_[mover]);
}

void Impacts::enqueue(std::uint32_t contact) {
    if (!isQueued_[contact] && blowOf((*contacts_)[contact]) != Blow::None) {
        isQueued_[contact] = true;
        queue_.push_back(contact);
    }
}

double Impacts::approachOf(const Contact& contact) const {
    double approach = 0;
    for (const Contact::Point& point : contact.points())
        approach = std::max(approach, -contact.partingSpeed(point, (*movers_)[contact.a], (*movers_)[contact.b]));
    return approach;
}

void Impacts::gather(std::uint32_t seed) {
    const double hardness = approachOf((*contacts_)[seed]);
    const auto takesPart = [&](const Contact& contact) {
        const double approach = approachOf(contact);
        return contact.restitution == 0 ||
               (approach > hardness / 2 && approach < 2 * hardness && blowOf(contact) != Blow::None);
    };
    admitContact(seed);
    for (std::size_t i = 0; i < bodies_.size() && workLeft_ > 0; ++i) {
        for (const std::uint32_t index : contactsOf(bodies_[i].mover)) {
            if (!isMember_[index] && members_.size() < kMaxClusterSize && takesPart((*contacts_)[index]))
                admitContact(index);
        }
    }
}

void Impacts::admitContact(std::uint32_t index) {
    const Contact& contact = (*contacts_)[index];
    isMember_[index] = true;
    const bool bounces = blowOf(contact) == Blow::Bouncy;
    Contact::Aim& aim = members_.emplace_back(Member{index}).aim;
    for (int i = 0; i < contact.count; ++i) {
        const Contact::Point& point = contact.allPoints[i];
        const double parting = contact.partingSpeed(point, (*movers_)[contact.a], (*movers_)[contact.b]);
        if (bounces)
            aim.speed[i] = blowAt(contact, point) == Blow::Bouncy ? -contact.restitution * parting : kNoAim;
        else // One that was parting may come back as fast, or else its push would add energy.
            aim.speed[i] = -std::max(point.gap, 0.0) / tick_.seconds - std::max(parting, 0.0);
    }
    admitMover(contact.a, true);
    admitMover(contact.b, true);
}

void Impacts::admitMover(MoverIndex index, bool withLinkage) {
    const Mover& mover = (*movers_)[index];
    if (!mover.isDynamic() || isAmongBodies_[index])
        return;
    isAmongBodies_[index] = true;
    bodies_.push_back({index, mover.velocity, mover.spin});
    if (Linkage* linkage = withLinkage && mover.linked && workLeft_ > 0 ? links_->linkageOf(index) : nullptr) {
        linkages_.push_back(linkage);
        for (const MoverIndex member : linkage->members())
            admitMover(member, false);
    }
}

void Impacts::solveCluster() {
    Movers& movers = *movers_;
    auto workOfSweep = std::int64_t(members_.size());
    for (Linkage* linkage : linkages_) {
        linkage->begin(Phase::Impact, tick_, movers);
        workOfSweep += std::int64_t(linkage->rowCount());
    }
    workLeft_ -= 2 * workOfSweep;
    const auto settle = [&](const auto& solveOne) {
        double first = 0;
        for (int sweep = 0; sweep < kMaxSweeps; ++sweep) {
            double most = 0;
            for (const Member& member : members_) {
                Contact& contact = (*contacts_)[member.contact];
                most = std::max(most, solveOne(member, contact, movers[contact.a], movers[contact.b]));
            }
            first = std::max(first, most);
            if (first == 0)
                return;
            for (Linkage* linkage : linkages_)
                linkage->solve(movers);
            workLeft_ -= workOfSweep;
            if (workLeft_ < 0 || most < 1e-5 * first)
                return;
        }
    };
    // Friction comes second: solved together with a bounce, it can add energy.
    settle(
        [](const Member& member, Contact& contact, Mover& a, Mover& b) { return contact.pushApart(member.aim, a, b); });
    settle([](const Member&, Contact& contact, Mover& a, Mover& b) { return contact.grip(a, b); });
}

double Impacts::secondsUntil(const Contact& contact) const {
    const Mover& a = (*movers_)[contact.a];
    const Mover& b = (*movers_)[contact.b];
    double seconds = tick_.seconds;
    for (const Contact::Point& point : contact.points()) {
        const double gap = point.gap + (b.lag - a.lag).dot(contact.normal) + b.angleLag * point.normal.leverB -
                           a.angleLag * point.normal.leverA;
        if (const double parting = contact.partingSpeed(point, a, b); parting < 0)
            seconds = std::min(seconds, gap / -parting);
    }
    return seconds;
}

void Impacts::postponeCluster(double seconds) {
    double lift = 0;
    double jolt = 0;
    for (const Before& before : bodies_) {
        const Mover& mover = (*movers_)[before.mover];
        const Vec impulse = (mover.velocity - before.velocity) * mover.mass;
        lift += impulse.dot(tick_.gravity) * mover.body->gravityScale;
        jolt += impulse.length();
    }
    if (std::abs(lift) > 0.01 * jolt * tick_.gravity.length() || std::ranges::any_of(linkages_, &Linkage::hasSprings))
        return;
    for (const Before& before : bodies_) {
        Mover& mover = (*movers_)[before.mover];
        mover.lag += (before.velocity - mover.velocity) * seconds;
        mover.angleLag += (before.spin - mover.spin) * seconds;
    }
}

bool Impacts::releaseCluster() {
    for (const Member& member : std::as_const(members_)) {
        Contact& contact = (*contacts_)[member.contact];
        isMember_[member.contact] = false;
        if (ledger)
            contact.enterIn(*ledger, *movers_);
        for (int i = 0; i < contact.count; ++i) {
            Contact::Point& point = contact.allPoints[i];
            contact.bounced |= member.aim.speed[i] > 0 && point.normal.impulse > 0;
            contact.arrivalImpulse += std::exchange(point.normal.impulse, 0);
            point.friction.impulse = 0;
        }
    }
    for (Linkage* linkage : linkages_)
        linkage->end(Phase::Impact, tick_);
    bool anyStruck = false;
    for (const Before& before : bodies_) {
        Mover& mover = (*movers_)[before.mover];
        isAmongBodies_[before.mover] = false;
        if (mover.velocity == before.velocity && mover.spin == before.spin)
            continue;
        const double swerve = (mover.velocity - before.velocity).length();
        anyStruck |= mover.struck |= !isLast_ && swerve * tick_.seconds > 0.25 * mover.minExtent;
        for (const std::uint32_t contact : contactsOf(before.mover))
            enqueue(contact);
    }
    members_.clear();
    bodies_.clear();
    linkages_.clear();
    return anyStruck;
}

} // namespace topple::solver
