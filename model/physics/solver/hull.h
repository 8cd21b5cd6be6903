#pragma once

#include "model/physics/solver/mover.h"

namespace topple::solver {

inline constexpr std::size_t kMaxHullCorners = 8;

struct Corner {
    Vec point;
    Vec normal; ///< Of the side that begins here.
};

/// A convex part of a shape: a circle about one corner, a segment between two, or a polygon. None has a skin.
struct Hull {
    std::vector<Corner> corners; ///< Counter-clockwise, from the body's centre of mass.
    std::vector<Corner> placed;  ///< The same in the world.
    double radius = 0;           ///< A circle's.
    double lever = 0;            ///< How far a radian of turning can move its outline.
    /// The length against which depths and speeds count as small or large. Endless unless the body is dynamic.
    double minExtent = kEndless;
    bool oneSided = false; ///< A segment that is solid only towards its first normal.
    const Shape* shape = nullptr;
    MoverIndex mover = kGround;
    BodyId body{};
    std::uint32_t number = 0; ///< Among those of its body.
};

/// Hulls nearer than this touch, and an overlap no deeper is no obstacle.
inline double slopFor(double minExtent) {
    return std::min(0.02 * minExtent, 0.005);
}

/// They point at the mover's shapes, and are yet to be placed.
std::vector<Hull> hullsOf(const Mover& mover, MoverIndex index);

} // namespace topple::solver
