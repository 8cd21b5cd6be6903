#include "model/physics/solver/sleep.h"

#include "model/physics/solver/groups.h"

namespace topple::solver {
namespace {

constexpr double kSecondsToSleep = 0.5;

struct Island {
    int size = 0;
    bool isDriven = false; ///< By a motor, a hand or a kinematic body.
    bool hasGrip = false;  ///< It rests with friction on something that is not dynamic.
    bool isAwake = false;
    bool isRestless = false;
};

class Islands {
public:
    Islands(const LiveScene& live, std::initializer_list<const Contacts*> lists)
        : movers_(live.movers), groups_(movers_.size()), islands_(movers_.size()) {
        const auto forEachTie = [&](const auto& visit) {
            for (const Contacts* list : lists) {
                for (const Contact& contact : *list) {
                    if (contact.count > 0)
                        visit(contact.a, contact.b, contact.friction * contact.allPoints[0].normal.force > 0);
                }
            }
            for (const Link* link : live.links.acting()) {
                const auto ends = moversOf(*link);
                for (std::size_t i = 1; i < ends.size(); ++i)
                    visit(ends[0], ends[i], false);
            }
        };
        forEachTie([this](MoverIndex a, MoverIndex b, bool) {
            if (movers_[a].isDynamic() && movers_[b].isDynamic())
                groups_.join(a, b);
        });
        forEachTie([this](MoverIndex a, MoverIndex b, bool grips) {
            if (movers_[a].isDynamic() == movers_[b].isDynamic())
                return;
            Island& island = of(movers_[a].isDynamic() ? a : b);
            island.isDriven |= movers_[movers_[a].isDynamic() ? b : a].isActive();
            island.hasGrip |= grips;
        });
    }

    Island& of(MoverIndex mover) { return islands_[groups_.leaderOf(mover)]; }

private:
    const Movers& movers_;
    Groups groups_;
    std::vector<Island> islands_;
};

/// How far a body may stray and still count as at rest. What glides, swings or rolls by itself must not be stopped
/// however slow it is, while a heap never gets quite still.
double leewayOf(const Mover& mover, const Island& island) {
    const double share = island.hasGrip ? std::min(1e-4 * island.size * island.size, 0.1) : 1e-4;
    return std::min(share * std::min(mover.minExtent, 0.25), 0.005);
}

bool mayRest(const Mover& mover, const Island& island) {
    const double strayed =
        (mover.center - mover.restCenter).length() + std::abs(mover.angle - mover.restAngle) * mover.reach;
    const bool isCarriedOn = !mover.isDynamic() && (mover.velocity != Vec{} || mover.spin != 0);
    return mover.body->allowSleep && !isCarriedOn && strayed <= leewayOf(mover, island);
}

void listActive(LiveScene& live) {
    live.active.clear();
    for (MoverIndex index = 0; index < live.movers.size(); ++index) {
        if (live.movers[index].isActive())
            live.active.push_back(index);
    }
    live.contacts.sortOut(live.movers);
}

} // namespace

void spreadWaking(LiveScene& live) {
    Islands islands(live, {&live.contacts.active, &live.contacts.dormant});
    for (MoverIndex index = 0; index < live.movers.size(); ++index)
        islands.of(index).isAwake |= live.movers[index].isActive();
    for (MoverIndex index = 0; index < live.movers.size(); ++index) {
        if (const Island& island = islands.of(index); !live.movers[index].awake && (island.isAwake || island.isDriven))
            live.wake(index);
    }
    listActive(live);
    live.isStirred = false;
}

void fallAsleep(LiveScene& live, double seconds) {
    if (!live.scene.world.allowSleep)
        return;
    Islands islands(live, {&live.contacts.active});
    for (const Link* link : live.links.acting()) {
        if (!link->joint || (link->drive.isOn && link->drive.speed != 0)) {
            for (const MoverIndex index : moversOf(*link))
                islands.of(index).isDriven |= live.movers[index].isDynamic();
        }
    }
    for (const Contact& contact : live.contacts.active) {
        if (contact.surfaceSpeed != 0 && contact.friction > 0 && contact.touches)
            islands.of(live.movers[contact.a].isDynamic() ? contact.a : contact.b).isDriven = true;
    }
    for (const MoverIndex index : live.active)
        ++islands.of(index).size;
    for (const MoverIndex index : live.active) {
        Mover& mover = live.movers[index];
        Island& island = islands.of(index);
        if (mayRest(mover, island))
            mover.restTime += seconds;
        else
            mover.restartRest();
        island.isRestless |= island.isDriven || mover.restTime < kSecondsToSleep;
    }
    bool anyAsleep = false;
    for (const MoverIndex index : live.active) {
        if (!islands.of(index).isRestless) {
            live.putToSleep(index);
            anyAsleep = true;
        }
    }
    if (anyAsleep)
        listActive(live);
}

} // namespace topple::solver
