#pragma once

#include "model/physics/solver/links.h"

#include <deque>

namespace topple::solver {

/// Resolves the impacts that are due within a sub-step at its start, where positions and speeds belong together. So a
/// bounce keeps exactly the energy that its restitution leaves. It comes up to one sub-step early, which the drift
/// makes good unless that would change the energy.
///
/// An impact is solved together with those that meet the same bodies as hard at the same time, and with whatever lies
/// dead against them or is joined to them. Bouncy neighbours wait their turn, which is how a cradle hands an impact on.
class Impacts {
public:
    /// Marks the movers as struck whose contacts need finding again, and returns whether there are any.
    /// If there will be no such finding, it leaves alone what is fast enough to rebound through something unseen.
    bool resolve(Contacts& contacts, Movers& movers, Links& links, const Tick& tick, bool isLast);

    ForceLedger* ledger = nullptr;

private:
    enum class Blow : std::uint8_t { None, Dead, Bouncy };
    struct Member {
        std::uint32_t contact;
        Contact::Aim aim;
    };

    Blow blowAt(const Contact& contact, const Contact::Point& point) const;
    Blow blowOf(const Contact& contact) const;
    void listContactsOfMovers();
    std::span<const std::uint32_t> contactsOf(MoverIndex mover) const;
    void enqueue(std::uint32_t contact);
    double approachOf(const Contact& contact) const;
    void gather(std::uint32_t seed);
    void admitContact(std::uint32_t index);
    void admitMover(MoverIndex index, bool withLinkage);
    void solveCluster();
    double secondsUntil(const Contact& contact) const;
    void postponeCluster(double seconds);
    bool releaseCluster();

    Contacts* contacts_ = nullptr;
    Movers* movers_ = nullptr;
    Links* links_ = nullptr;
    Tick tick_;
    bool isLast_ = false;
    std::int64_t workLeft_ = 0;

    std::vector<std::uint32_t> firstOfMover_; ///< Into contactsByMover_.
    std::vector<std::uint32_t> contactsByMover_;
    std::deque<std::uint32_t> queue_;
    std::vector<bool> isQueued_;

    struct Before {
        MoverIndex mover;
        Vec velocity;
        double spin;
    };
    std::vector<Member> members_;
    std::vector<Before> bodies_;
    std::vector<Linkage*> linkages_;
    std::vector<bool> isMember_;
    std::vector<bool> isAmongBodies_;
};

} // namespace topple::solver
