#pragma once

#include "model/physics/solver/joints/joint_island.h"

namespace topple::solver {

/// The share of a move that a body has room for.
using Clearance = std::function<double(BodyIndex body, Vec way)>;

/// Moves an island's bodies towards where its joints are closed, after the last sub-step of a step of that length. It
/// overwrites their velocities.
void projectJoints(JointIsland& island, SolverBodies& bodies, double stepSeconds, const Clearance& clearance);

} // namespace topple::solver
