// Islands are the connected components of the graph whose edges are the broad phase's pairs and the joints. They are
// found anew in each step, by union-find.

#include "model/physics/solver/islands/islands.h"

#include "model/physics/solver/base/union_find.h"
#include "model/physics/solver/islands/effort.h"

namespace topple::solver {
namespace {

/// Puts the items into one list, bucket by bucket and otherwise in their order, and gives each bucket's range to a
/// visitor.
template <class Item, class BucketOf, class Visit>
void sortIntoBuckets(const std::vector<Item>& items, std::size_t bucketCount, const BucketOf& bucketOf,
                     std::vector<Item>& sorted, const Visit& visit) {
    std::vector<std::uint32_t> starts(bucketCount + 1);
    for (const Item& item : items)
        ++starts[bucketOf(item) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    sorted.resize(items.size());
    for (std::size_t bucket = 0; bucket < bucketCount; ++bucket)
        visit(bucket, std::span(sorted).subspan(starts[bucket], starts[bucket + 1] - starts[bucket]));
    for (const Item& item : items)
        sorted[starts[bucketOf(item)]++] = item;
}

} // namespace

void Islands::find(SolverWorld& world, const BroadPhase& broadPhase, std::span<const Link> links,
                   const ForceField* forces) {
    constexpr std::uint32_t kNone = UINT32_MAX;
    activeIndices_.assign(world.bodies.size(), kNone);
    std::vector<std::uint32_t> dynamic;
    for (std::uint32_t i = 0; i < world.active.size(); ++i) {
        if (world.bodies[world.active[i]].isDynamic())
            activeIndices_[world.active[i]] = dynamic.emplace_back(i);
    }
    UnionFind sets(world.active.size());
    std::vector<std::uint32_t> degrees(world.active.size());
    for (const std::uint32_t i : dynamic) {
        for (const HullPair& pair : broadPhase.pairsOf(i)) {
            if (const std::uint32_t other = activeIndices_[pair.other.body]; other != kNone) {
                sets.unite(i, other);
                ++degrees[other];
            }
        }
    }
    std::vector<JointIsland*> joints;
    for (JointIsland& island : world.jointGraph.islands()) {
        if (const std::uint32_t first = activeIndices_[island.dynamicBodies().front()]; first != kNone) {
            joints.push_back(&island);
            for (const BodyIndex body : island.dynamicBodies())
                sets.unite(first, activeIndices_[body]);
        }
    }
    for (const auto& [a, b] : links)
        sets.unite(activeIndices_[a], activeIndices_[b]);
    // An attractor that can be pulled itself binds all bodies to each other.
    if (forces && std::ranges::any_of(forces->attractorCarriers(),
                                      [&](Slot slot) { return activeIndices_[world.indexAtSlot[slot]] != kNone; })) {
        for (const std::uint32_t i : dynamic)
            sets.unite(dynamic.front(), i);
    }

    islands_.clear();
    islandOf_.resize(world.active.size());
    for (const std::uint32_t i : dynamic) {
        const std::uint32_t root = sets.find(i);
        if (root == i)
            islands_.push_back({i});
        islandOf_[i] = root == i ? std::uint32_t(islands_.size() - 1) : islandOf_[root];
        std::uint32_t& maxDegree = islands_[islandOf_[i]].maxDegree;
        maxDegree = std::max(maxDegree, degrees[i] + std::uint32_t(broadPhase.pairsOf(i).size()));
    }
    sortIntoBuckets(
        dynamic, islands_.size(), [this](std::uint32_t i) { return islandOf_[i]; }, members_,
        [this](std::size_t island, auto members) { islands_[island].members = members; });
    sortIntoBuckets(
        joints, islands_.size(),
        [this](JointIsland* island) { return islandOf_[activeIndices_[island->dynamicBodies().front()]]; }, joints_,
        [this](std::size_t island, auto own) { islands_[island].joints = own; });
    for (Island& island : islands_)
        chooseEffort(island, *this, world, broadPhase, forces);
}

} // namespace topple::solver
