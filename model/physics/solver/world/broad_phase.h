#pragma once

#include "model/physics/solver/collision/packed_tree.h"
#include "model/physics/solver/world/solver_world.h"

namespace topple::solver {

/// Two hulls that may touch in this step. The first is of the body that owns their Contact.
struct HullPair {
    std::uint32_t hull = 0;
    HullRef other;
    float strain = 0; ///< The acceleration with which its load presses the hulls together, in extents a second squared.
    BodyId otherId{};
    bool hasCircle = false;
    const Contact* old = nullptr;
};

/// Finds the pairs of hulls that may touch, while each body stays within a margin of the path that its velocity
/// predicts.
class BroadPhase {
public:
    struct Findings {
        std::vector<BodyIndex> sleepers; ///< Sleeping bodies that an active one may meet. They are in no pair.
        std::optional<BodyIndex> crowd;  ///< A body amid too many overlaps. The pairs are then cut short.
    };

    explicit BroadPhase(const SolverWorld& world) : world_(world) {}

    /// Must be called before each step.
    void followWorld() {
        gravity_ = Vec::of(world_.scene.world.gravity).length();
        fall_ = gravity_ * world_.stepSeconds() * world_.stepSeconds();
    }
    /// Finds the pairs for the next so many seconds. The list of active bodies must be up to date.
    Findings findPairs(double seconds);
    /// The pairs that the body at that index of the active list owns, in the order of their contacts' keys.
    std::span<const HullPair> pairsOf(std::size_t activeIndex) const {
        const Range range = ranges_[activeIndex];
        return std::span(chunks_[activeIndex / tuning::kBodyTaskSize].pairs).subspan(range.first, range.count);
    }

    /// How far a body may stray from its predicted path, in metres.
    double marginOf(const SolverBody& body) const {
        return body.isDynamic() ? std::min(tuning::kPairMargin * body.minExtent, tuning::kMaxPairMargin) +
                                      std::min(fall_, tuning::kMaxFallMargin * body.minExtent)
                                : 0;
    }
    /// The box that a hull of a body in that state stays in for so many seconds.
    Aabb sweepOf(const Hull& hull, const SolverBody& body, double seconds) const;
    /// Whether two hulls, whose bodies are in those states, can come within their margins in so many seconds.
    bool mayTouch(HullRef a, const SolverBody& bodyA, HullRef b, const SolverBody& bodyB, double seconds,
                  double margins = 1) const;
    /// Whether two hulls push each other if they meet.
    bool areSolid(HullRef a, HullRef b) const {
        return !world_.hull(a).surface.sensor && !world_.hull(b).surface.sensor && world_.letsMeet(a, b);
    }

    /// The sweep that findPairs() gave the hull of the body at that index of the active list.
    const Aabb& firstSweepOf(std::size_t activeIndex, std::uint32_t hull) const {
        return sweeps_[firstHulls_[activeIndex] + hull];
    }
    /// Calls visit(ref) for each active hull whose sweep overlaps the box, in no special order.
    template <class Visit>
    void queryActive(const Aabb& box, const Visit& visit) const {
        tree_.query(box, [&](std::uint32_t index) {
            if (sweeps_[index].overlaps(box))
                visit(items_[index].ref);
        });
    }
    /// The same for the static and sleeping hulls near the sweep of a hull of that body.
    template <class Visit>
    void queryResting(const Aabb& sweep, const SolverBody& body, const Visit& visit) const {
        world_.resting.query(sweep.grown(marginOf(body)), visit);
    }

private:
    struct Range {
        std::uint32_t first;
        std::uint32_t count;
    };
    /// What the search needs of an active hull, in little memory.
    struct Item {
        HullRef ref;
        BodyId id;
        bool isCircle;
        bool isUsual; ///< It is solid, has a usual surface, and is held by no joint.
    };
    /// What one task finds.
    struct Chunk {
        std::vector<HullPair> pairs;
        std::vector<BodyIndex> sleepers;
    };

    void sweepActive(double seconds);
    /// Returns how many hulls it has looked at.
    std::size_t findPairsOf(std::size_t activeIndex, double seconds, Chunk& chunk);

    const SolverWorld& world_;
    double gravity_ = 0;
    double fall_ = 0;                       ///< Twice the distance that a body falls from rest in a step.
    std::vector<std::uint32_t> firstHulls_; ///< For each active body, where its hulls begin in the next three lists.
    std::vector<Item> items_;
    std::vector<Aabb> sweeps_;
    std::vector<std::int32_t>
        ranks_; ///< A body finds only hulls of a higher rank, which are those of the pairs that it owns.
    PackedTree tree_;
    std::vector<Range> ranges_;
    std::vector<Chunk> chunks_;
};

} // namespace topple::solver
