#pragma once

#include "model/core/assertion.h"
#include "model/physics/solver/contact_list.h"
#include "model/physics/solver/joint_island.h"

#include <map>
#include <unordered_map>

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
    /// Works out each joint's mean load over the step, and breaks and lists those that are overloaded. Returns the
    /// bodies of those joints.
    std::vector<BodyId> finishStep(std::vector<JointId>& broken);

    std::vector<JointIsland>& islands() {
        TOPPLE_ASSERT(!isStale_);
        return islands_;
    }
    /// Null if the body is in no island.
    JointIsland* islandOf(BodyIndex body);
    const JoinedPairs& joinedPairs() const { return joinedPairs_; }
    /// The joints that act in the order of their ids, and then the hands.
    const std::vector<JointConstraint*>& acting() const {
        TOPPLE_ASSERT(!isStale_);
        return acting_;
    }

    std::map<JointId, JointConstraint> joints;
    std::map<std::uint32_t, JointConstraint> hands;

private:
    void resolve(JointConstraint& constraint, const SharedState& shared, const IndexFinder& indexOf) const;
    void formIslands(const SolverBodies& bodies);

    bool isStale_ = true;
    std::vector<JointConstraint*> acting_;
    std::vector<JointIsland> islands_;
    std::unordered_map<BodyIndex, std::size_t> islandOf_;
    JoinedPairs joinedPairs_;
};

/// The bodies of a constraint. Only a gear has four, and for the others the rest are the ground.
inline std::array<BodyIndex, 4> bodiesOf(const JointConstraint& constraint) {
    return {constraint.ends[0].b, constraint.ends[0].a, constraint.ends[1].b, constraint.ends[1].a};
}

} // namespace topple::solver
