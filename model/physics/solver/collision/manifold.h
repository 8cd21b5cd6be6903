#pragma once

#include "model/physics/solver/collision/hull.h"

#include <array>

namespace topple::solver {

/// Where two hulls touch, or are about to. A is the hull with the reference feature: a side, a corner, a circle or an
/// arc. B has the incident points, which are corners or the centre of a circle.
struct Manifold {
    struct Point {
        Vec normal; ///< It points from A to B.
        Vec armA;   ///< The arms lead from each centre of mass to its own surface.
        Vec armB;
        double separation = 0; ///< Negative in an overlap.
    };

    bool isFlipped = false;        ///< A is the second of the hulls that were given.
    double separation = kInfinity; ///< The hulls are at least this far apart, along the normal.
    Vec normal;
    int bend = 0;               ///< The reference feature is flat (0), round (1) or hollow (-1).
    double referenceRadius = 0; ///< Negative if it is hollow.
    double incidentRadius = 0;
    int count = 0;
    std::array<Point, 2> points;
};

struct Tolerance {
    double slop = 0;
    double speculative = 0; ///< Points that are farther apart are left out.
    Vec gravity;
};

/// The manifold of two hulls where they are.
Manifold manifoldOf(const PosedHull& a, const PosedHull& b, const Tolerance& tolerance);

/// For hulls that are apart and fast: the manifold with which they will meet within the sub-step, with separations that
/// close at the time of impact. It has no points if they will not meet.
Manifold manifoldAhead(const PosedHull& a, const PosedHull& b, const Tolerance& tolerance, const StepContext& context,
                       Manifold present);

/// The speed at which turning can bring two hulls nearer, at most.
inline double rotationSpeedOf(const Hull& a, const SolverBody& bodyA, const Hull& b, const SolverBody& bodyB) {
    return std::abs(bodyA.angularVelocity) * a.rotationRadius + std::abs(bodyB.angularVelocity) * b.rotationRadius;
}

/// Calls visit(axis, separation) for the hulls' separating axes, which point from a to b, for as long as it returns
/// true. Returns whether it always did. Circles and arcs count as a little larger than they are.
template <class Visit>
bool forEachAxis(const PosedHull& a, const PosedHull& b, const Visit& visit) {
    const double padding = a.hull.radius + b.hull.radius + a.hull.bulge + b.hull.bulge;
    const auto tryAxis = [&](Vec axis) { return visit(axis, b.lowestAlong(axis) + a.lowestAlong(-axis) - padding); };
    if (a.isCircle() && b.isCircle())
        return tryAxis(a[0].point == b[0].point ? Vec{0, 1} : (b[0].point - a[0].point).unit());
    for (const auto& [owner, other, sign] : {std::tuple(&a, &b, 1.0), std::tuple(&b, &a, -1.0)}) {
        for (const auto& [point, normal] : owner->corners().first(owner->isCircle() ? 0 : owner->hull.count)) {
            if (!visit(normal * sign, other->lowestAlong(normal) - point.dot(normal) - padding) ||
                (owner->hull.count == 2 && !tryAxis(normal.perp())))
                return false;
        }
    }
    return true;
}

} // namespace topple::solver
