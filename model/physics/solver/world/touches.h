#pragma once

#include "model/physics/solver/collision/packed_tree.h"
#include "model/physics/solver/world/solver_world.h"

// Who touches whom: the overlaps of sensors, and the events of a step.

namespace topple::solver {

/// Two bodies met during a step.
struct Hit {
    std::uint64_t bodies = 0; ///< See keyOfBodies().
    double time = 0;          ///< As a share of the step.
    double impulse = 0;
    double partedAt = kInfinity; ///< When a bounce will have taken them out of touch.
    bool sensor = false;
};

/// Where the centre of an active body was at some share of the step.
struct Waypoint {
    BodyIndex body = kGround;
    double time = 0;
    Vec center;
};

/// Finds the overlaps of sensors at the end of a step, and adds a hit for each hull that has passed through one. The
/// waypoints must have the start of each active body. A body's path is straight between them. If there are
/// too many overlaps, it gives up and returns a body in their midst.
std::optional<BodyIndex> updateOverlaps(SolverWorld& world, std::vector<Waypoint> waypoints, std::vector<Hit>& hits);

/// The pairs of bodies that touch, in order. Unless all are wanted, it leaves out those that no step can change.
std::vector<Hit> touchingPairs(const SolverWorld& world, bool wantsAll);

/// Lists what happened between two such lists, in the order of time.
void listEvents(const std::vector<Hit>& before, std::vector<Hit> hits, const std::vector<Hit>& after,
                std::vector<ContactEvent>& events);

} // namespace topple::solver
