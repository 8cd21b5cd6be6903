#pragma once

#include "model/physics/solver/hull.h"

#include <compare>

class b2DynamicTree; // NOLINT(readability-identifier-naming)

namespace topple::solver {

/// Orders pairs of hulls in a way that follows from the scene alone.
struct PairKey {
    std::uint64_t bodies = 0; ///< See keyOfBodies().
    std::uint64_t hulls = 0;

    auto operator<=>(const PairKey&) const = default;
    BodyId bodyA() const { return BodyId(bodies >> 32); }
    BodyId bodyB() const { return BodyId(bodies & 0xFFFFFFFF); }
};

/// Holds all hulls, and lists the pairs that may collide. That list depends on the past, but it is sorted and always
/// has every pair whose swept AABBs overlap. So nothing here needs to be captured.
class BroadPhase {
public:
    struct Pair {
        PairKey key;
        HullIndex a;
        HullIndex b;
    };

    BroadPhase();
    ~BroadPhase();

    /// Creates the hulls of a body that has none.
    void add(SolverBody& body, BodyIndex index);
    void remove(SolverBody& body);
    /// Transforms the body's hulls to its pose, and sweeps their AABBs through the sub-step.
    void synchronize(const SolverBody& body, const StepContext& context = {});
    /// Must be called when a body wakes, as pairs without an active body are not listed.
    void pairAgain(const SolverBody& body);
    /// The bodies whose swept AABBs overlap this body's, in no special order.
    std::vector<BodyIndex> bodiesNear(const SolverBody& body) const;

    /// Brings the pairs up to date. If there are too many to list, it returns a body in the midst of the crowd.
    std::optional<BodyIndex> updatePairs(const SolverBodies& bodies);
    const std::vector<Pair>& pairs() const { return pairs_; }
    bool sweepsOverlap(const Pair& pair) const { return sweeps_[pair.a].overlaps(sweeps_[pair.b]); }
    const Hull& hull(HullIndex index) const { return hulls_[index]; }
    std::size_t hullCount() const { return hulls_.size() - freeIndices_.size(); }

private:
    /// A hull's entry in the tree.
    struct Proxy {
        Aabb fatAabb;
        int node = -1;
        bool isUnpaired = false;
    };

    void markUnpaired(HullIndex index);
    template <class Visit>
    void query(const Aabb& box, const Visit& visit) const;

    std::unique_ptr<b2DynamicTree> tree_;
    std::vector<Hull> hulls_;
    std::vector<Aabb> sweeps_;
    std::vector<Proxy> proxies_;
    std::vector<HullIndex> freeIndices_;
    std::vector<HullIndex> unpaired_;
    std::vector<Pair> pairs_;
};

} // namespace topple::solver
