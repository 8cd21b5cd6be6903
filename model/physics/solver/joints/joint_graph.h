#pragma once

#include "model/core/assertion.h"
#include "model/physics/solver/joints/joint_island.h"

#include <map>
#include <unordered_map>
#include <unordered_set>

namespace topple::solver {

/// All joints and hands, and the islands that they form.
class JointGraph {
public:
    /// Finds the index of a body, or kGround.
    using IndexFinder = std::function<BodyIndex(BodyId)>;

    /// Must be called after any change to the joints, the hands or their bodies.
    void invalidate() { isStale_ = true; }
    /// Works out the islands and all else that follows from the scene. It changes nothing that is captured.
    void update(const SharedState& shared, SolverBodies& bodies, const IndexFinder& indexOf);

    std::vector<JointIsland>& islands() {
        TOPPLE_ASSERT(!isStale_);
        return islands_;
    }
    /// Null if the body is in no island.
    const JointIsland* islandOf(BodyIndex body) const;
    bool joinsAny() const { return !joinedPairs_.empty(); }
    /// Whether a joint keeps the two from colliding.
    bool joins(BodyId a, BodyId b) const { return joinedPairs_.contains(keyOfBodies(a, b)); }

    std::map<JointId, JointConstraint> joints;
    std::map<std::uint32_t, JointConstraint> hands;

private:
    void resolve(JointConstraint& constraint, const SharedState& shared, const IndexFinder& indexOf) const;
    void formIslands(const SolverBodies& bodies);

    bool isStale_ = true;
    std::vector<JointConstraint*> acting_;
    std::vector<JointIsland> islands_;
    std::unordered_map<BodyIndex, std::size_t> islandOf_;
    std::unordered_set<std::uint64_t> joinedPairs_;
};

} // namespace topple::solver
