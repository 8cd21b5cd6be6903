#pragma once

#include "model/physics/solver/world/broad_phase.h"

namespace topple::solver {

/// Awake dynamic bodies that may touch or are joined. No other body affects them in a step.
struct Island {
    std::uint32_t id = 0;                   ///< The index of its first body in the active list.
    std::span<const std::uint32_t> members; ///< Indices into the active list, in order.
    std::span<JointIsland* const> joints;
    std::uint32_t maxDegree = 0; ///< The most pairs that one of its bodies is in.
    double cost = 0;             ///< The time that a sub-step takes, in that of one contact.
    float subStepRate = 0;
    int subSteps = 1;
};

/// Two of the world's bodies that must be in one island.
using Link = std::pair<BodyIndex, BodyIndex>;

/// Sorts the active bodies into islands, and chooses the sub-steps of each.
class Islands {
public:
    void find(SolverWorld& world, const BroadPhase& broadPhase, std::span<const Link> links, const ForceField* forces);

    /// In the order of their ids.
    std::span<const Island> all() const { return islands_; }
    /// Both take one of the world's awake dynamic bodies.
    std::uint32_t activeIndexOf(BodyIndex body) const { return activeIndices_[body]; }
    const Island& of(BodyIndex body) const { return islands_[islandOf_[activeIndices_[body]]]; }

private:
    std::vector<std::uint32_t> activeIndices_;
    std::vector<std::uint32_t> islandOf_;
    std::vector<Island> islands_;
    std::vector<std::uint32_t> members_;
    std::vector<JointIsland*> joints_;
};

} // namespace topple::solver
