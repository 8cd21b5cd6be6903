#pragma once

#include "model/physics/solver/hull.h"

#include <array>

namespace topple::solver {

/// Where two hulls touch, or are about to.
struct Manifold {
    struct Point {
        Vec armA; ///< The arms lead from each centre of mass to its own surface.
        Vec armB;
        double separation = 0; ///< Negative in an overlap.
    };

    Vec normal;                    ///< It points from A to B.
    double separation = kInfinity; ///< The hulls are at least this far apart.
    int count = 0;
    std::array<Point, 2> points;
};

/// The manifold with which two hulls will meet within the sub-step at their present velocities. It has no points if
/// they will not. The hulls' world corners must be up to date.
Manifold manifoldOf(const Hull& a, const SolverBody& bodyA, const Hull& b, const SolverBody& bodyB,
                    const StepContext& context);

} // namespace topple::solver
