#pragma once

#include "model/physics/solver/base/solver_body.h"

#include <span>

namespace topple::solver {

/// What lasts from step to step of two hulls that touch, or nearly do. One of their bodies owns it: the dynamic one, or
/// of two the one with the lower id.
struct Contact {
    struct Point {
        Vec normal;         ///< It points from the owner to the other body.
        double angular = 0; ///< r × normal and r × tangent, where r leads from the owner's centre of mass to the point.
        double tangent = 0;
        double force = 0; ///< The mean over the last sub-step, which warm-starts the next.
        double frictionForce = 0;
        /// The part of the overlap that the force has pressed in, divided by the square of the sub-step. The rest of
        /// the overlap is an error of position.
        double compression = 0;

        Vec arm() const { return normal * tangent - normal.perp() * angular; }
    };

    BodyId otherId{};
    std::uint32_t hull = 0;
    std::uint32_t otherHull = 0;
    BodyIndex other = kGround;
    bool touches = false;
    std::uint8_t count = 0;
    std::array<Point, 2> allPoints;

    /// An owner keeps its contacts in this order, which follows from the scene alone.
    auto key() const { return std::tuple(otherId, hull, otherHull); }
    std::span<Point> points() { return {allPoints.data(), count}; }
    std::span<const Point> points() const { return {allPoints.data(), count}; }
};

} // namespace topple::solver
