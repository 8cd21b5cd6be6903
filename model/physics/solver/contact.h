#pragma once

#include "model/physics/common/force_ledger.h"
#include "model/physics/solver/manifold.h"
#include "model/physics/solver/neighbours.h"

#include <span>

namespace topple::solver {

/// Two hulls that touch, are about to, or have just parted.
struct Contact {
    /// A direction in which a point pushes.
    struct Line {
        double leverA = 0; ///< The torque of a unit force.
        double leverB = 0;
        double give = 0;    ///< The speed that a unit impulse gives free bodies.
        double impulse = 0; ///< So far in this sub-step.
        double force = 0;   ///< In the last sub-step: the first guess for this one.
    };
    struct Point {
        Line normal;
        Line friction;
        double gap = 0;
    };
    /// For each point: the speed at which it must part, and the share of its give by which it may fall short.
    struct Aim {
        std::array<double, 2> speed{};
        std::array<double, 2> softness{};
    };

    PairKey key;
    MoverIndex a = kGround;
    MoverIndex b = kGround;
    Vec normal;
    int count = 0;        ///< 0 for a sensor, and for hulls that have parted.
    bool isNear = false;  ///< Near enough to count as touching.
    bool touches = false; ///< As of the last sub-step.
    bool bounced = false; ///< In this one.
    bool isSensor = false;
    float friction = 0;
    float surfaceSpeed = 0; ///< Of both.
    float restitution = 0;
    float bounceThreshold = 0;
    float minExtent = 0;
    double arrivalImpulse = 0; ///< Gathered until it touches.
    std::array<Point, 2> allPoints;

    std::span<Point> points() { return {allPoints.data(), std::size_t(count)}; }
    std::span<const Point> points() const { return {allPoints.data(), std::size_t(count)}; }

    /// Takes on the manifold's points, each with the force of the old point that is nearest.
    void setPoints(const Manifold& manifold, const Mover& moverA, const Mover& moverB, const Contact* old);

    double partingSpeed(const Point& point, const Mover& moverA, const Mover& moverB) const {
        return speedAlong(normal, point.normal, moverA, moverB);
    }
    /// These change the impulses so as to meet the aim, or to stop the sliding, and return the most speed they added.
    double pushApart(const Aim& aim, Mover& moverA, Mover& moverB);
    double grip(Mover& moverA, Mover& moverB);

    /// The contact's answer to a kick: first its guess, then what mends that.
    void guess(const Tick& tick, Mover& moverA, Mover& moverB);
    void solve(Phase phase, const Tick& tick, Mover& moverA, Mover& moverB);
    /// Its impulses so far.
    void enterIn(ForceLedger& ledger, const Movers& movers) const;

private:
    static double speedAlong(Vec direction, const Line& line, const Mover& moverA, const Mover& moverB) {
        return (moverB.velocity - moverA.velocity).dot(direction) + moverB.spin * line.leverB -
               moverA.spin * line.leverA;
    }
};

using Contacts = std::vector<Contact>;

} // namespace topple::solver
