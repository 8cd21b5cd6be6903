// Sleep goes by displacement, not by speed, so that slow steady motion is never stopped. A body of radius r is still
// while
//
//   |x - x₀| + |θ - θ₀| r ≤ tolerance
//
// where (x₀, θ₀) is its pose when its timer started. An island sleeps when all its timers have run out and nothing
// drives it. Islands are found by union-find over contacts and joints.

#include "model/physics/solver/sleep.h"

#include "model/physics/common/tuning.h"
#include "model/physics/solver/union_find.h"

namespace topple::solver {
namespace {

struct Island {
    int size = 0;
    bool isDriven = false;    ///< A motor, a hand, a conveyor or a kinematic body drives it.
    bool hasFriction = false; ///< It rests with friction on something that is not dynamic.
    bool isAwake = false;
    bool staysAwake = false;
};

class Islands {
public:
    Islands(const SolverWorld& world, std::initializer_list<const Contacts*> lists)
        : bodies_(world.bodies), sets_(bodies_.size()), islands_(bodies_.size()) {
        const auto forEachEdge = [&](const auto& visit) {
            for (const Contacts* list : lists) {
                for (const Contact& contact : *list) {
                    if (contact.count > 0)
                        visit(contact.a, contact.b, contact.friction * contact.allPoints[0].normal.force > 0);
                }
            }
            for (const JointConstraint* constraint : world.jointGraph.acting()) {
                const auto ends = bodiesOf(*constraint);
                for (std::size_t i = 1; i < ends.size(); ++i)
                    visit(ends[0], ends[i], false);
            }
        };
        forEachEdge([this](BodyIndex a, BodyIndex b, bool) {
            if (bodies_[a].isDynamic() && bodies_[b].isDynamic())
                sets_.unite(a, b);
        });
        forEachEdge([this](BodyIndex a, BodyIndex b, bool hasFriction) {
            if (bodies_[a].isDynamic() == bodies_[b].isDynamic())
                return;
            Island& island = of(bodies_[a].isDynamic() ? a : b);
            island.isDriven |= bodies_[bodies_[a].isDynamic() ? b : a].isActive();
            island.hasFriction |= hasFriction;
        });
    }

    Island& of(BodyIndex body) { return islands_[sets_.find(body)]; }

private:
    const SolverBodies& bodies_;
    UnionFind sets_;
    std::vector<Island> islands_;
};

/// How far a body may move and still count as at rest, in metres.
double sleepToleranceOf(const SolverBody& body, const Island& island) {
    const double share = island.hasFriction
                             ? std::min(tuning::kSleepTolerance * island.size * island.size, tuning::kMaxHeapTolerance)
                             : tuning::kSleepTolerance;
    return std::min(share * std::min(body.minExtent, tuning::kMaxSleepExtent), tuning::kMaxSleepTolerance);
}

bool isStill(const SolverBody& body, const Island& island) {
    const double displacement =
        (body.center - body.sleepCenter).length() + std::abs(body.angle - body.sleepAngle) * body.maxExtent;
    const bool isMovingKinematic = !body.isDynamic() && (body.velocity != Vec{} || body.angularVelocity != 0);
    return body.design->allowSleep && !isMovingKinematic && displacement <= sleepToleranceOf(body, island);
}

void listActive(SolverWorld& world) {
    world.active.clear();
    for (BodyIndex index = 0; index < world.bodies.size(); ++index) {
        if (world.bodies[index].isActive())
            world.active.push_back(index);
    }
    world.contacts.partition(world.bodies);
}

} // namespace

void spreadWaking(SolverWorld& world) {
    Islands islands(world, {&world.contacts.active, &world.contacts.dormant});
    for (BodyIndex index = 0; index < world.bodies.size(); ++index)
        islands.of(index).isAwake |= world.bodies[index].isActive();
    for (BodyIndex index = 0; index < world.bodies.size(); ++index) {
        if (const Island& island = islands.of(index); !world.bodies[index].awake && (island.isAwake || island.isDriven))
            world.wake(index);
    }
    listActive(world);
    world.areIslandsStale = false;
}

void fallAsleep(SolverWorld& world, double seconds) {
    if (!world.scene.world.allowSleep)
        return;
    Islands islands(world, {&world.contacts.active});
    for (const JointConstraint* constraint : world.jointGraph.acting()) {
        if (!constraint->joint || (constraint->drive.isOn && constraint->drive.speed != 0)) {
            for (const BodyIndex index : bodiesOf(*constraint))
                islands.of(index).isDriven |= world.bodies[index].isDynamic();
        }
    }
    for (const Contact& contact : world.contacts.active) {
        if (contact.surfaceSpeed != 0 && contact.friction > 0 && contact.touches)
            islands.of(world.bodies[contact.a].isDynamic() ? contact.a : contact.b).isDriven = true;
    }
    for (const BodyIndex index : world.active)
        ++islands.of(index).size;
    for (const BodyIndex index : world.active) {
        SolverBody& body = world.bodies[index];
        Island& island = islands.of(index);
        if (isStill(body, island))
            body.sleepTime += seconds;
        else
            body.restartSleepTimer();
        island.staysAwake |= island.isDriven || body.sleepTime < tuning::kTimeToSleep;
    }
    bool anyAsleep = false;
    for (const BodyIndex index : world.active) {
        if (!islands.of(index).staysAwake) {
            world.putToSleep(index);
            anyAsleep = true;
        }
    }
    if (anyAsleep)
        listActive(world);
}

} // namespace topple::solver
