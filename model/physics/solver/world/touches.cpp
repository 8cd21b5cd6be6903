// Sensors take no part in solving, so their overlaps are found after the step. A hull that overlaps a sensor neither
// before nor after may have passed through it. Each separating axis gives the time during which it does not separate
// the two, and they are tested in the middle of what those intervals share.

#include "model/physics/solver/world/touches.h"

#include "model/physics/solver/collision/manifold.h"

namespace topple::solver {
namespace {

class SensorSweep {
public:
    SensorSweep(const SolverWorld& world, std::vector<Waypoint> waypoints)
        : world_(world), waypoints_(std::move(waypoints)) {
        for (const BodyIndex index : world.active)
            waypoints_.push_back({index, 1, world.bodies[index].center});
        std::ranges::stable_sort(waypoints_, {}, &Waypoint::body);
    }

    Aabb sweepOf(HullRef ref) const {
        const SolverBody& body = world_.bodies[ref.body];
        const Aabb end = world_.hull(ref).boxAt(body.center, body.rotation);
        Aabb all;
        for (const Waypoint& waypoint : pathOf(ref.body)) {
            all.add(end.low + waypoint.center - body.center);
            all.add(end.high + waypoint.center - body.center);
        }
        return all;
    }

    bool overlapAt(HullRef a, HullRef b, double time) const {
        const SolverBody one = bodyAt(a.body, time);
        const SolverBody other = bodyAt(b.body, time);
        const Hull& first = world_.hull(a);
        const Hull& second = world_.hull(b);
        return manifoldOf({first, one}, {second, other}, {slopFor(std::min(first.minExtent, second.minExtent)), 0})
                   .separation <= 0;
    }

    std::optional<double> timeOfPassing(HullRef a, HullRef b) const {
        std::set<double> times;
        for (const BodyIndex body : {a.body, b.body})
            std::ranges::transform(pathOf(body), std::inserter(times, times.end()), &Waypoint::time);
        for (auto from = times.begin(), to = std::next(from); to != times.end(); from = to++) {
            const SolverBody one = bodyAt(a.body, *from);
            const SolverBody other = bodyAt(b.body, *from);
            const Vec path = bodyAt(b.body, *to).center - other.center - (bodyAt(a.body, *to).center - one.center);
            double enter = 0;
            double leave = 1;
            const bool meets =
                forEachAxis({world_.hull(a), one}, {world_.hull(b), other}, [&](Vec axis, double separation) {
                    if (const double parting = path.dot(axis); parting < 0)
                        enter = std::max(enter, separation / -parting);
                    else
                        leave = parting > 0 ? std::min(leave, -separation / parting) : separation > 0 ? -1 : leave;
                    return enter <= leave;
                });
            // Two circles have only one axis, and are nearest where the path passes closest.
            const double middle =
                world_.hull(a).count + world_.hull(b).count == 2 && path != Vec{}
                    ? std::clamp((PosedHull(world_.hull(a), one)[0].point - PosedHull(world_.hull(b), other)[0].point)
                                         .dot(path) /
                                     path.dot(path),
                                 0.0, 1.0)
                    : (enter + leave) / 2;
            if (const double time = *from + (*to - *from) * middle; meets && overlapAt(a, b, time))
                return time;
        }
        return std::nullopt;
    }

private:
    std::span<const Waypoint> pathOf(BodyIndex body) const {
        return std::ranges::equal_range(waypoints_, body, {}, &Waypoint::body);
    }

    SolverBody bodyAt(BodyIndex index, double time) const {
        SolverBody body = world_.bodies[index];
        const auto path = pathOf(index);
        if (const auto next = std::ranges::upper_bound(path, time, {}, &Waypoint::time); next != path.end()) {
            const Waypoint& last = next[-1];
            body.center = last.center + (next->center - last.center) * ((time - last.time) / (next->time - last.time));
        }
        return body;
    }

    const SolverWorld& world_;
    std::vector<Waypoint> waypoints_;
};

bool canChange(const SolverWorld& world, const SensorOverlap& overlap) {
    return world.bodies[world.indexOf(overlap.a)].isActive() || world.bodies[world.indexOf(overlap.b)].isActive();
}

} // namespace

std::optional<BodyIndex> updateOverlaps(SolverWorld& world, std::vector<Waypoint> waypoints, std::vector<Hit>& hits) {
    const SensorSweep sweep(world, std::move(waypoints));
    std::vector<HullRef> refs;
    std::vector<Aabb> boxes;
    for (const BodyIndex index : world.active) {
        for (HullRef ref{index, 0}; ref.number < world.records[index].hulls.size(); ++ref.number) {
            refs.push_back(ref);
            boxes.push_back(sweep.sweepOf(ref));
        }
    }
    const std::vector<SensorOverlap> before = world.overlaps;
    std::erase_if(world.overlaps, [&](const SensorOverlap& overlap) { return canChange(world, overlap); });
    const auto isSensor = [&](HullRef ref) { return world.hull(ref).surface.sensor; };
    std::size_t tests = 0;
    const auto test = [&](HullRef a, HullRef b) {
        ++tests;
        if (!(isSensor(a) || isSensor(b)) || !world.letsMeet(a, b))
            return;
        if (world.records[b.body].id < world.records[a.body].id)
            std::swap(a, b);
        const SensorOverlap overlap{world.records[a.body].id, world.records[b.body].id, a.number, b.number};
        if (sweep.overlapAt(a, b, 1))
            world.overlaps.push_back(overlap);
        else if (const auto time =
                     std::ranges::binary_search(before, overlap) ? std::nullopt : sweep.timeOfPassing(a, b))
            hits.push_back({.bodies = keyOfBodies(overlap.a, overlap.b), .time = *time, .sensor = true});
    };
    PackedTree tree;
    if (std::ranges::any_of(refs, isSensor))
        tree.build(boxes);
    const std::size_t maxPairs = tuning::kMaxPairs + tuning::kMaxPairsPerHull * (refs.size() + world.bodies.size());
    for (std::size_t i = 0; i < refs.size(); ++i) {
        if (world.overlaps.size() + hits.size() > maxPairs || tests > tuning::kMaxVisitsPerPair * maxPairs)
            return refs[i].body;
        world.resting.query(boxes[i], [&](HullRef other) { test(refs[i], other); });
        if (!isSensor(refs[i]))
            continue;
        tree.query(boxes[i], [&](std::uint32_t other) {
            if (other > i || !isSensor(refs[other]))
                test(refs[i], refs[other]);
        });
    }
    std::ranges::sort(world.overlaps);
    return std::nullopt;
}

std::vector<Hit> touchingPairs(const SolverWorld& world, bool wantsAll) {
    std::vector<Hit> pairs;
    for (const BodyIndex index : wantsAll ? world.indexAtSlot : world.active) {
        for (const Contact& contact : world.records[index].contacts) {
            if (contact.touches)
                pairs.push_back({keyOfBodies(world.records[index].id, contact.otherId)});
        }
    }
    for (const SensorOverlap& overlap : world.overlaps) {
        if (wantsAll || canChange(world, overlap))
            pairs.push_back({.bodies = keyOfBodies(overlap.a, overlap.b), .sensor = true});
    }
    std::ranges::sort(pairs, {}, [](const Hit& pair) { return std::pair(pair.bodies, !pair.sensor); });
    pairs.erase(std::ranges::unique(pairs, {}, &Hit::bodies).begin(), pairs.end());
    return pairs;
}

void listEvents(const std::vector<Hit>& before, std::vector<Hit> hits, const std::vector<Hit>& after,
                std::vector<ContactEvent>& events) {
    std::vector<std::pair<double, ContactEvent>> timed;
    const auto add = [&](const Hit& hit, double time, bool begins, double impulse = 0) {
        timed.push_back(
            {time, {BodyId(hit.bodies >> 32), BodyId(std::uint32_t(hit.bodies)), begins, float(impulse), hit.sensor}});
    };
    const auto has = [](const std::vector<Hit>& list, const Hit& hit) {
        return std::ranges::binary_search(list, hit.bodies, {}, &Hit::bodies);
    };
    std::ranges::sort(hits, {}, [](const Hit& hit) { return std::tie(hit.bodies, hit.time, hit.impulse); });
    for (const Hit& pair : before) {
        if (!has(after, pair))
            add(pair, 0, false);
    }
    for (auto hit = hits.begin(); hit != hits.end();) {
        // Hits belong to one touch unless the bodies had time to part between them.
        Hit touch = *hit;
        for (++hit; hit != hits.end() && hit->bodies == touch.bodies && hit->time <= touch.partedAt; ++hit) {
            touch.impulse += hit->time == touch.time ? hit->impulse : 0;
            touch.partedAt = hit->partedAt;
        }
        if (has(before, touch))
            continue;
        add(touch, touch.time, true, touch.impulse);
        if (const bool comesAgain = hit != hits.end() && hit->bodies == touch.bodies; comesAgain || !has(after, touch))
            add(touch, std::min(touch.partedAt, 1.0), false);
    }
    for (const Hit& pair : after) {
        if (!has(before, pair) && !has(hits, pair))
            add(pair, 1, true);
    }
    std::ranges::stable_sort(timed, {}, &std::pair<double, ContactEvent>::first);
    std::ranges::transform(timed, std::back_inserter(events), &std::pair<double, ContactEvent>::second);
}

} // namespace topple::solver
