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

/// Holds all hulls, and knows which may meet. Its list of pairs depends on the past, but those whose sweeps overlap
/// are always in it and in order. So nothing here needs to be captured.
class Neighbours {
public:
    struct Pair {
        PairKey key;
        HullIndex a;
        HullIndex b;
    };

    Neighbours();
    ~Neighbours();

    /// Gives a mover that has none its hulls, placed.
    void add(Mover& mover, MoverIndex index);
    void remove(Mover& mover);
    /// Moves its hulls to its pose, and sweeps them through the tick.
    void place(const Mover& mover, const Tick& tick = {});
    /// Pairs in which nothing is active are not listed, so this is due when a mover wakes.
    void pairAgain(const Mover& mover);
    /// Those whose hulls are beside this one's, in no special order.
    std::vector<MoverIndex> around(const Mover& mover) const;

    /// Returns a mover in the midst of more neighbours than can be listed, if there is one.
    std::optional<MoverIndex> updatePairs(const Movers& movers);
    const std::vector<Pair>& pairs() const { return pairs_; }
    bool sweepsOverlap(const Pair& pair) const { return sweeps_[pair.a].overlaps(sweeps_[pair.b]); }
    const Hull& hull(HullIndex index) const { return hulls_[index]; }
    std::size_t hullCount() const { return hulls_.size() - gaps_.size(); }

private:
    /// A hull's entry in the tree, which has room to move in.
    struct Berth {
        Box room;
        int proxy = -1;
        bool isUnpaired = false;
    };

    void markUnpaired(HullIndex index);
    template <class Visit>
    void query(const Box& box, const Visit& visit) const;

    std::unique_ptr<b2DynamicTree> tree_;
    std::vector<Hull> hulls_;
    std::vector<Box> sweeps_;
    std::vector<Berth> berths_;
    std::vector<HullIndex> gaps_;
    std::vector<HullIndex> unpaired_;
    std::vector<Pair> pairs_;
};

} // namespace topple::solver
