#pragma once

#include "model/physics/common/vec.h"

#include <vector>

namespace topple::solver {

/// A side of an outline, or a part of one.
struct Arc {
    Vec from;
    Vec to;
    double halfAngle = 0; ///< Half the angle through which it turns to the left. 0 for a straight side.
    double bulge = 0;     ///< The most that it may lie from the side that is drawn.
};

/// An outline whose runs of gentle corners have become curves.
struct CurvedOutline {
    struct Side {
        Arc arc;
        bool startsSmoothly = false;
        bool endsSmoothly = false;
    };

    std::vector<Side> sides;
    /// For each of the given corners, a move to the left that keeps the straight sides there behind the curve.
    std::vector<Vec> insets;
};

/// The least inset is in metres.
CurvedOutline withCurves(const std::vector<Vec>& corners, bool isLoop, double minInset = 0);

} // namespace topple::solver
