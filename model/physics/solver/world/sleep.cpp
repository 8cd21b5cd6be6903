// Sleep goes by displacement, not by speed, so that slow steady motion is never stopped. A body of radius r is still
// while
//
//   |x - x₀| + |θ - θ₀| r ≤ tolerance
//
// where (x₀, θ₀) is its pose when its timer started. An island sleeps when all its timers have run out and nothing
// drives it. Waking spreads from hull to hull through the tree of resting hulls.

#include "model/physics/solver/world/sleep.h"

namespace topple::solver {
namespace {

struct Surroundings {
    bool isDriven = false;    ///< A motor, a hand, a conveyor or a kinematic body drives the island.
    bool hasFriction = false; ///< It rests with friction on something that is not dynamic.
};

Surroundings surroundingsOf(const SolverWorld& world, std::span<const BodyIndex> bodies,
                            std::span<JointIsland* const> joints, bool hasSurfaces) {
    Surroundings found;
    for (const JointIsland* island : joints) {
        for (const JointConstraint* constraint : island->constraints()) {
            found.isDriven |= !constraint->joint || (constraint->drive.isOn && constraint->drive.speed != 0);
            for (const BodyIndex index : bodiesOf(*constraint))
                found.isDriven |= world.bodies[index].isMovingKinematic();
        }
    }
    for (const BodyIndex index : bodies) {
        for (const Contact& contact : world.records[index].contacts) {
            const SolverBody& other = world.bodies[contact.other];
            if (other.isDynamic() && !hasSurfaces)
                continue;
            const Hull::Surface& one = world.hull({index, contact.hull}).surface;
            const Hull::Surface& second = world.hull({contact.other, contact.otherHull}).surface;
            const bool grips = contact.touches && frictionBetween(one, second) > 0;
            found.isDriven |= other.isMovingKinematic() || (grips && one.surfaceSpeed + second.surfaceSpeed != 0);
            found.hasFriction |= grips && !other.isDynamic();
        }
    }
    return found;
}

} // namespace

void spreadWaking(SolverWorld& world, const BroadPhase& broadPhase, std::vector<BodyIndex> sleepers) {
    const auto isActive = [&](BodyIndex index) { return world.bodies[index].isActive(); };
    for (const JointIsland& island : world.jointGraph.islands()) {
        if (std::ranges::any_of(island.constraints(), [&](const JointConstraint* constraint) {
                return std::ranges::any_of(bodiesOf(*constraint), [&](BodyIndex index) {
                    return isActive(index) &&
                           (world.bodies[index].isDynamic() || world.bodies[index].isMovingKinematic());
                });
            }))
            std::ranges::remove_copy_if(island.dynamicBodies(), std::back_inserter(sleepers), isActive);
    }
    std::unordered_set<const JointIsland*> woken;
    while (!sleepers.empty()) {
        const BodyIndex index = sleepers.back();
        sleepers.pop_back();
        if (isActive(index))
            continue;
        world.wake(index);
        const SolverBody& body = world.bodies[index];
        if (const JointIsland* island = world.jointGraph.islandOf(index); island && woken.insert(island).second)
            std::ranges::copy(island->dynamicBodies(), std::back_inserter(sleepers));
        for (HullRef own{index, 0}; own.number < world.records[index].hulls.size(); ++own.number) {
            broadPhase.queryResting(broadPhase.sweepOf(world.hull(own), body, 0), body, [&](HullRef ref) {
                if (const SolverBody& other = world.bodies[ref.body];
                    other.isDynamic() && broadPhase.areSolid(own, ref) && broadPhase.mayTouch(own, body, ref, other, 0))
                    sleepers.push_back(ref.body);
            });
        }
    }
    world.listActive();
}

bool isReadyToSleep(SolverWorld& world, std::span<const BodyIndex> bodies, std::span<JointIsland* const> joints,
                    bool hasSurfaces) {
    if (!world.scene.world.allowSleep)
        return false;
    const Surroundings around = surroundingsOf(world, bodies, joints, hasSurfaces);
    const auto size = double(bodies.size());
    const double share = around.hasFriction ? std::min(tuning::kSleepTolerance * size * size, tuning::kMaxHeapTolerance)
                                            : tuning::kSleepTolerance;
    bool isReady = !around.isDriven;
    for (const BodyIndex index : bodies) {
        const SolverBody& body = world.bodies[index];
        BodyRecord& record = world.records[index];
        const double tolerance =
            std::min(share * std::min<double>(body.minExtent, tuning::kMaxSleepExtent), tuning::kMaxSleepTolerance);
        const double displacement =
            (body.center - record.sleepCenter).length() + std::abs(body.angle - record.sleepAngle) * record.maxExtent;
        if (displacement <= tolerance && body.design->allowSleep && !body.isMovingKinematic())
            record.sleepTime += world.stepSeconds();
        else
            record.restartSleepTimer(body);
        isReady &= record.sleepTime >= tuning::kTimeToSleep;
    }
    return isReady;
}

} // namespace topple::solver
