// The broad phase runs once a step. Each active hull is swept along its body's velocity, padded by a margin, and put
// into a tree that is built anew. Static and sleeping hulls wait in a tree that lasts. A pair whose boxes overlap is
// kept unless an axis n separates it throughout the step:
//
//   s + T min(0, v·n) - T (|ωA| rA + |ωB| rB) > margins
//
// The pairs follow from the bodies' state alone, so nothing here needs to be captured.

#include "model/physics/solver/world/broad_phase.h"

#include "model/physics/solver/base/thread_pool.h"
#include "model/physics/solver/collision/manifold.h"

#include <atomic>

namespace topple::solver {

Aabb BroadPhase::sweepOf(const Hull& hull, const SolverBody& body, double seconds) const {
    // No rotation moves a point by more than twice its distance from the centre.
    const double rotationSweep = std::min(std::abs(body.angularVelocity) * seconds, 2.0) * hull.rotationRadius;
    return hull.boxAt(body.center, body.rotation).grown(marginOf(body) + rotationSweep, body.velocity * seconds);
}

bool BroadPhase::mayTouch(HullRef a, const SolverBody& bodyA, HullRef b, const SolverBody& bodyB, double seconds,
                          double margins) const {
    const Hull& one = world_.hull(a);
    const Hull& other = world_.hull(b);
    const double margin = margins * (marginOf(bodyA) + marginOf(bodyB));
    const Vec path = (bodyB.velocity - bodyA.velocity) * seconds;

    // The circles around the centres of mass are quicker to test, and for two balls they are all that there is.
    const Vec start = bodyB.center - bodyA.center;
    const double closing = -start.dot(path);
    const Vec nearest = closing <= 0                ? start
                        : closing >= path.dot(path) ? start + path
                                                    : start + path * (closing / path.dot(path));
    const double reach =
        margin + one.rotationRadius + one.radius + one.bulge + other.rotationRadius + other.radius + other.bulge;
    if (!(nearest.dot(nearest) <= reach * reach))
        return false;
    if (one.rotationRadius == 0 && other.rotationRadius == 0)
        return true;
    const double slack = margin + rotationSpeedOf(one, bodyA, other, bodyB) * seconds;
    return forEachAxis({one, bodyA}, {other, bodyB}, [&](Vec axis, double separation) {
        return separation + std::min(0.0, path.dot(axis)) <= slack;
    });
}

void BroadPhase::sweepActive(double seconds) {
    firstHulls_.assign(1, 0);
    for (const BodyIndex index : world_.active)
        firstHulls_.push_back(firstHulls_.back() + std::uint32_t(world_.records[index].hulls.size()));
    items_.resize(firstHulls_.back());
    sweeps_.resize(items_.size());
    ranks_.resize(items_.size());
    forEachIndex(world_.active.size(), 4 * tuning::kBodyTaskSize, [&](std::size_t i) {
        const BodyIndex index = world_.active[i];
        for (std::uint32_t number = 0, place = firstHulls_[i]; place < firstHulls_[i + 1]; ++number, ++place) {
            const Hull& hull = world_.hull({index, number});
            const SolverBody& body = world_.bodies[index];
            items_[place] = {{index, number},
                             world_.records[index].id,
                             hull.count == 1,
                             hull.surface.isUsual && !hull.surface.sensor && !body.hasJoints};
            ranks_[place] = body.isDynamic() ? std::int32_t(i) : INT32_MAX;
            sweeps_[place] = sweepOf(hull, body, seconds);
        }
    });
    tree_.build(sweeps_, ranks_);
}

std::size_t BroadPhase::findPairsOf(std::size_t activeIndex, double seconds, Chunk& chunk) {
    const BodyIndex index = world_.active[activeIndex];
    const SolverBody& body = world_.bodies[index];
    std::vector<HullPair>& pairs = chunk.pairs;
    const std::size_t first = pairs.size();
    std::size_t visits = 0;
    for (std::uint32_t place = firstHulls_[activeIndex]; place < firstHulls_[activeIndex + 1]; ++place) {
        const Item& item = items_[place];
        const HullRef own = item.ref;
        const Aabb& sweep = sweeps_[place];
        queryResting(sweep, body, [&](HullRef ref) {
            const SolverBody& other = world_.bodies[ref.body];
            if (!other.isDynamic() && body.isDynamic() && areSolid(own, ref))
                pairs.push_back({own.number, ref, 0, world_.records[ref.body].id, item.isCircle});
            else if (other.isDynamic() && areSolid(own, ref) && mayTouch(own, body, ref, other, seconds))
                chunk.sleepers.push_back(ref.body);
        });
        if (!body.isDynamic())
            continue;
        tree_.query(
            sweep,
            [&](std::uint32_t otherPlace) {
                ++visits;
                const Item& other = items_[otherPlace];
                if ((item.isUsual && other.isUsual) || areSolid(own, other.ref))
                    pairs.push_back({own.number, other.ref, 0, other.id, item.isCircle || other.isCircle});
            },
            std::int32_t(activeIndex + 1));
    }

    const auto keyOf = [](const HullPair& pair) { return std::tuple(pair.otherId, pair.hull, pair.other.number); };
    const std::span found = std::span(pairs).subspan(first);
    std::ranges::sort(found, {}, keyOf);
    const std::vector<Contact>& contacts = world_.records[index].contacts;
    auto old = contacts.begin();
    std::size_t end = first;
    for (HullPair pair : found) {
        const auto key = keyOf(pair);
        while (old != contacts.end() && old->key() < key)
            ++old;
        pair.old = old != contacts.end() && old->key() == key ? &*old : nullptr;
        const SolverBody& other = world_.bodies[pair.other.body];
        if (!pair.old && !mayTouch({index, pair.hull}, body, pair.other, other, seconds))
            continue;
        // Before a contact has its force, the weight of a heavier body that is about to land stands in for it.
        const bool isAbove = (other.center - body.center).dot(Vec::of(world_.scene.world.gravity)) > 0;
        const SolverBody& upper = isAbove || !other.isDynamic() ? body : other;
        const bool lands = !upper.hasJoints && !(pair.old && pair.old->touches);
        double force = gravity_ * (lands               ? upper.mass
                                   : other.isDynamic() ? std::min(body.mass, other.mass)
                                                       : body.mass);
        if (pair.old && pair.old->count > 0)
            force = std::max(force,
                             pair.old->allPoints[0].force + (pair.old->count > 1 ? pair.old->allPoints[1].force : 0));
        pair.strain = float(force * (body.invMass + other.invMass) /
                            (other.isDynamic() ? std::min(body.minExtent, other.minExtent) : body.minExtent));
        pairs[end++] = pair;
    }
    pairs.resize(end);
    ranges_[activeIndex] = {std::uint32_t(first), std::uint32_t(end - first)};
    return visits;
}

BroadPhase::Findings BroadPhase::findPairs(double seconds) {
    sweepActive(seconds);
    const std::size_t count = world_.active.size();
    ranges_.assign(count, {});
    const std::size_t chunkCount = (count + tuning::kBodyTaskSize - 1) / tuning::kBodyTaskSize;
    chunks_.resize(std::max(chunks_.size(), chunkCount));

    const std::size_t maxPairs = tuning::kMaxPairs + tuning::kMaxPairsPerHull * items_.size();
    const std::size_t maxVisits = tuning::kMaxVisitsPerPair * maxPairs;
    std::atomic<std::size_t> pairCount = 0;
    std::atomic<std::size_t> visitCount = 0;
    const auto isCrowded = [&] { return pairCount > maxPairs || visitCount > maxVisits; };
    forEachRange(count, tuning::kBodyTaskSize, [&](std::size_t begin, std::size_t end) {
        Chunk& chunk = chunks_[begin / tuning::kBodyTaskSize];
        chunk.pairs.clear();
        chunk.sleepers.clear();
        std::size_t visits = 0;
        for (std::size_t i = begin; i < end && !isCrowded() && chunk.pairs.size() <= maxPairs; ++i)
            visits += findPairsOf(i, seconds, chunk);
        pairCount += chunk.pairs.size();
        visitCount += visits;
    });

    Findings findings;
    if (isCrowded())
        findings.crowd = world_.active[std::ranges::max_element(ranges_, {}, &Range::count) - ranges_.begin()];
    for (const Chunk& chunk : std::span(chunks_).first(chunkCount))
        findings.sleepers.insert(findings.sleepers.end(), chunk.sleepers.begin(), chunk.sleepers.end());
    return findings;
}

} // namespace topple::solver
