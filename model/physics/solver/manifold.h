#pragma once

#include "model/physics/solver/hull.h"

#include <array>

namespace topple::solver {

/// Where two hulls touch, or are about to.
struct Manifold {
    struct Point {
        Vec armA; ///< From each centre of mass to its own surface.
        Vec armB;
        double gap = 0; ///< Negative in an overlap.
    };

    Vec normal;                   ///< From A to B.
    double separation = kEndless; ///< The hulls are at least this far apart.
    int count = 0;
    std::array<Point, 2> points;
};

/// For placed hulls, as they will meet within the tick if they go on as they move. No points if they will not.
Manifold manifoldOf(const Hull& a, const Mover& moverA, const Hull& b, const Mover& moverB, const Tick& tick);

} // namespace topple::solver
