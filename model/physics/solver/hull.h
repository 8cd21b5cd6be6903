#pragma once

#include "model/physics/common/tuning.h"
#include "model/physics/solver/solver_body.h"

namespace topple::solver {

inline constexpr std::size_t kMaxHullCorners = 8;

struct Corner {
    Vec point;
    Vec normal; ///< The outward normal of the side that begins here.
};

/// A convex part of a shape: a circle about one corner, a segment between two, or a polygon. None has a skin.
struct Hull {
    std::vector<Corner> corners;      ///< They run counter-clockwise, in the body's frame and from its centre of mass.
    std::vector<Corner> worldCorners; ///< The corners in the world's frame.
    double radius = 0;                ///< Only a circle has one.
    double rotationRadius = 0;        ///< How far a radian of turning can move its outline.
    /// The length to which tolerances are scaled. It is infinite unless the body is dynamic.
    double minExtent = kInfinity;
    bool oneSided = false; ///< A segment that is solid only towards its first normal.
    const Shape* shape = nullptr;
    BodyIndex body = kGround;
    BodyId bodyId{};
    std::uint32_t number = 0; ///< Its index among the hulls of its body.
};

/// Hulls nearer than this touch, and an overlap no deeper is no obstacle.
inline double slopFor(double minExtent) {
    return std::min(tuning::kSlop * minExtent, tuning::kMaxSlop);
}

/// The hulls point at the body's shapes, and are not yet transformed into the world's frame.
std::vector<Hull> hullsOf(const SolverBody& body, BodyIndex index);

} // namespace topple::solver
