// A step finds the pairs that may touch, splits the bodies into islands, and runs each island through its own sub-steps
// on a copy. A large island uses all cores by itself, and small ones run side by side.
//
// An impact can send a body towards one of another island, or one that sleeps. The two islands are then joined and run
// again from the start of the step, as in Mirtich's "Timewarp Rigid Body Simulation" (2000). Nothing is written back
// until no such meeting is left.

#include "model/physics/solver/stepper.h"

#include "model/physics/solver/islands/commit.h"
#include "model/physics/solver/world/sleep.h"

#include <atomic>

namespace topple::solver {

void Stepper::applyForces(const StepInput& input) {
    forceTargets_.assign(input.forces ? world_.bodies.size() : 0, nullptr);
    if (input.forces) {
        for (ForceTarget& target : input.forces->targets())
            readInto(target, world_.bodies[world_.indexAtSlot[target.slot]]);
        input.forces->applySources(input.forces->targets());
        for (const ForceTarget& target : input.forces->targets()) {
            forceTargets_[world_.indexAtSlot[target.slot]] = &target;
            if (target.mustWake)
                world_.wake(world_.indexAtSlot[target.slot]);
        }
    }
    for (const Push& push : input.options.pushes) {
        if (const BodyIndex index = world_.indexOf(push.body); world_.bodies[index].isDynamic()) {
            world_.bodies[index].force += Vec::of(push.force);
            world_.bodies[index].torque += push.torque;
            world_.wake(index);
        }
    }
}

std::optional<Halt> Stepper::findPairs(std::vector<BodyIndex> sleepers) {
    do {
        if (world_.isActiveStale || !sleepers.empty())
            spreadWaking(world_, broadPhase_, std::move(sleepers));
        BroadPhase::Findings findings = broadPhase_.findPairs(world_.stepSeconds());
        if (findings.crowd)
            return haltForCrowdAround(*findings.crowd);
        sleepers = std::move(findings.sleepers);
    } while (!sleepers.empty());
    return std::nullopt;
}

Halt Stepper::haltForCrowdAround(BodyIndex middle) const {
    std::vector<BodyId> ids;
    for (const Hull& hull : world_.records[middle].hulls) {
        broadPhase_.queryActive(hull.boxAt(world_.bodies[middle].center, world_.bodies[middle].rotation),
                                [&](HullRef ref) { ids.push_back(world_.records[ref.body].id); });
        if (ids.size() > tuning::kMaxPairs)
            break;
    }
    return haltForCrowd(world_.scene, std::move(ids));
}

std::optional<Halt> Stepper::crowding() {
    world_.updateJointGraph();
    broadPhase_.followWorld();
    const bool wasStale = world_.isActiveStale;
    world_.listActive();
    world_.isActiveStale = wasStale;
    const std::optional<BodyIndex> crowd = broadPhase_.findPairs(0).crowd;
    return crowd ? std::optional(haltForCrowdAround(*crowd)) : std::nullopt;
}

bool Stepper::runGroups(const StepScope& scope) {
    std::vector<const Island*> waiting;
    for (const Island& island : islands_.all()) {
        if (!groupOf_[world_.active[island.id]])
            waiting.push_back(&island);
    }
    const auto isLarge = [](const Island* island) { return island->cost > tuning::kSmallIsland; };
    std::ranges::stable_sort(waiting, std::greater(),
                             [&](const Island* island) { return std::pair(isLarge(island), island->subSteps); });

    std::vector<std::pair<SubStepper*, std::span<const Island* const>>> jobs;
    const std::set<SubStepper*> busy(groups_.begin(), groups_.end());
    std::size_t spare = 0;
    std::size_t largeCount = 0;
    double work = 0;
    for (auto first = waiting.begin(), end = first; first != waiting.end(); first = end) {
        while (spare < pool_.size() && busy.contains(&pool_[spare]))
            ++spare;
        SubStepper* group = groups_.emplace_back(spare < pool_.size() ? &pool_[spare] : &pool_.emplace_back());
        ++spare;
        BodyIndex local = 0;
        for (double cost = 0;
             end != waiting.end() && cost < tuning::kGroupCost && (*end)->subSteps == (*first)->subSteps; ++end) {
            cost += (*end)->cost;
            work += isLarge(*end) ? 0 : (*end)->cost * (*end)->subSteps;
            for (const std::uint32_t member : (*end)->members) {
                groupOf_[world_.active[member]] = group;
                localIndices_[world_.active[member]] = local++;
            }
        }
        jobs.emplace_back(group, std::span(first, end));
        largeCount += isLarge(*first);
    }

    std::atomic<bool> isStopped = false;
    const std::function<bool()> poll = [&] {
        if (const Stop& stop = scope.input.options.stop; stop && !isStopped && !isWorkerThread() && stop())
            isStopped = true;
        return isStopped.load();
    };
    const auto run = [&](std::size_t job) { jobs[job].first->run(scope, jobs[job].second, poll); };
    for (std::size_t job = 0; job < largeCount; ++job)
        run(job);
    forEachIndex(jobs.size() - largeCount, work > tuning::kMinParallelWork ? 1 : jobs.size() + 1,
                 [&](std::size_t job) { run(largeCount + job); });
    return !isStopped;
}

std::vector<Link> Stepper::newLinks() const {
    const auto isSmall = [this](BodyIndex body) {
        return !world_.bodies[body].awake || islands_.of(body).cost <= tuning::kSmallIsland;
    };
    std::vector<Link> links;
    std::vector<HullRef> hulls;
    std::vector<Aabb> boxes;
    for (const SubStepper* stepper : groups_) {
        // A large island runs again only for a body that would pass right through one of its own.
        for (const auto& [body, other] : stepper->deflections.links) {
            const double travel = stepper->group.bodies[localIndices_[body]].velocity.length() * world_.stepSeconds();
            if (isSmall(body) && (isSmall(other) || travel > tuning::kTunnelTravel * world_.bodies[other].minExtent))
                links.emplace_back(body, other);
        }
        for (const auto& [hull, box] : stepper->deflections.sweeps) {
            if (isSmall(hull.body)) {
                hulls.push_back(hull);
                boxes.push_back(box);
            }
        }
    }
    PackedTree tree;
    tree.build(boxes);
    for (std::size_t i = 0; i < hulls.size(); ++i) {
        tree.query(boxes[i], [&](std::uint32_t other) {
            if (other > i && &islands_.of(hulls[i].body) != &islands_.of(hulls[other].body) &&
                boxes[i].overlaps(boxes[other]) && broadPhase_.areSolid(hulls[i], hulls[other]))
                links.emplace_back(hulls[i].body, hulls[other].body);
        });
    }
    return links;
}

void Stepper::discardGroupOf(BodyIndex body) {
    SubStepper* stepper = groupOf_[body];
    if (!stepper)
        return;
    for (JointIsland* island : stepper->group.joints)
        island->rollBack();
    for (const BodyIndex index : std::span(stepper->group.worldIndices).first(stepper->group.dynamicCount()))
        groupOf_[index] = nullptr;
    std::erase(groups_, stepper);
}

std::optional<Halt> Stepper::step(const StepInput& input) {
    world_.updateJointGraph();
    broadPhase_.followWorld();
    applyForces(input);
    if (!world_.isActiveStale && world_.active.empty())
        return std::nullopt;
    localIndices_.resize(world_.bodies.size());
    groupOf_.assign(world_.bodies.size(), nullptr);
    groups_.clear();
    const StepScope scope{world_, broadPhase_, islands_, input, forceTargets_, localIndices_};

    std::vector<Link> links;
    std::vector<BodyIndex> sleepers;
    for (int round = 0;; ++round) {
        if (round == 0 || !sleepers.empty()) {
            while (!groups_.empty())
                discardGroupOf(groups_.back()->group.worldIndices.front());
            if (auto halt = findPairs(std::exchange(sleepers, {})))
                return halt;
        }
        islands_.find(world_, broadPhase_, links, input.forces);
        if (!runGroups(scope))
            return Halt{.requested = true};
        const std::vector<Link> more = round < tuning::kMaxReruns ? newLinks() : std::vector<Link>();
        if (more.empty())
            return finish(input);
        for (const auto& [body, other] : more) {
            links.emplace_back(body, other);
            discardGroupOf(body);
            discardGroupOf(other);
            if (!world_.bodies[other].awake)
                sleepers.push_back(other);
        }
    }
}

bool Stepper::isSlow() const {
    return lastWork_ > tuning::kSlowWork || world_.scene.bodies.size() > lastBodyCount_ + tuning::kSlowBodyCount;
}

std::optional<Halt> Stepper::finish(const StepInput& input) {
    lastBodyCount_ = world_.scene.bodies.size();
    lastWork_ = 0;
    for (const Island& island : islands_.all())
        lastWork_ += island.cost * (island.subSteps + tuning::kSetUpSubSteps);
    const bool logsContacts = input.options.logsContacts;
    const std::vector<Hit> touchedBefore = logsContacts ? touchingPairs(world_, false) : std::vector<Hit>();
    const bool hasSensors = input.hasSensors || !world_.overlaps.empty();
    std::vector<Waypoint> waypoints;
    for (const BodyIndex index : std::span(world_.active).first(hasSensors ? world_.active.size() : 0))
        waypoints.push_back({index, 0, world_.bodies[index].center});

    std::vector<Outcome> outcomes(groups_.size() + 1);
    const auto large = std::ranges::stable_partition(
        groups_, [](const SubStepper* stepper) { return stepper->group.islands[0].cost <= tuning::kSmallIsland; });
    const auto commitAt = [&](std::size_t i) { outcomes[i] = commit(groups_[i]->group, world_); };
    forEachIndex(groups_.size() - large.size(), 4, commitAt);
    for (std::size_t i = groups_.size() - large.size(); i < groups_.size(); ++i)
        commitAt(i);
    for (const BodyIndex index : world_.active) {
        if (SolverBody& body = world_.bodies[index]; !body.isDynamic()) {
            body = body.after(world_.stepSeconds());
            if (!isWithinWorld(body.origin().rounded()))
                outcomes.back().strays.push_back(world_.records[index].id);
            if (isReadyToSleep(world_, {&index, 1}, {}, false))
                outcomes.back().sleepers.push_back(index);
        }
    }
    for (const Push& push : input.options.pushes) {
        world_.bodies[world_.indexOf(push.body)].force = {};
        world_.bodies[world_.indexOf(push.body)].torque = 0;
    }
    const auto gather = [&]<class Item>(std::vector<Item> Outcome::* list, const auto& keyOf) {
        std::vector<Item> all;
        for (const Outcome& outcome : outcomes)
            all.insert(all.end(), (outcome.*list).begin(), (outcome.*list).end());
        std::ranges::sort(all, {}, keyOf);
        return all;
    };
    if (std::vector<BodyId> runaways = gather(&Outcome::runaways, std::identity()); !runaways.empty())
        return haltForRunaways(world_.scene, std::move(runaways));
    input.events.strays = gather(&Outcome::strays, std::identity());
    const std::vector<Fault> faults =
        gather(&Outcome::faults, [](const Fault& each) { return std::pair(each.kind, each.body); });
    fault = faults.empty() ? std::nullopt : std::optional(faults.front());

    std::vector<Hit> hits;
    for (const SubStepper* stepper : groups_) {
        hits.insert(hits.end(), stepper->hits.begin(), stepper->hits.end());
        if (hasSensors)
            std::ranges::copy(stepper->deflections.waypoints, std::back_inserter(waypoints));
        if (stepper->recorder)
            input.options.recorder->add(*stepper->recorder);
    }
    if (const auto crowd = hasSensors ? updateOverlaps(world_, std::move(waypoints), hits) : std::nullopt)
        return haltForCrowdAround(*crowd);
    if (logsContacts)
        listEvents(touchedBefore, std::move(hits), touchingPairs(world_, false), input.events.contacts);

    for (const BodyIndex index : gather(&Outcome::sleepers, std::identity()))
        world_.putToSleep(index);
    std::erase_if(world_.active, [this](BodyIndex index) { return !world_.bodies[index].awake; });
    for (const Joint* joint : gather(&Outcome::broken, &Joint::id)) {
        input.events.broken.push_back(joint->id);
        world_.jointGraph.invalidate();
        world_.wake(world_.indexOf(joint->bodyA));
        world_.wake(world_.indexOf(joint->bodyB));
    }
    return std::nullopt;
}

} // namespace topple::solver
