#pragma once

#include "model/physics/common/impulse_recorder.h"
#include "model/physics/solver/broad_phase.h"
#include "model/physics/solver/manifold.h"

#include <span>

namespace topple::solver {

/// Two hulls that touch, are about to, or have just parted.
struct Contact {
    /// The constraint of a point along one direction: its normal or its tangent.
    struct Axis {
        double angularA = 0; ///< The angular parts of the Jacobian: r × direction.
        double angularB = 0;
        double invEffectiveMass = 0; ///< J M⁻¹ Jᵀ.
        double impulse = 0;          ///< It accumulates over the sub-step.
        double force = 0;            ///< The mean over the last sub-step, which warm-starts this one.
    };
    struct Point {
        Axis normal;
        Axis friction;
        double separation = 0;
    };
    /// For each point, the bias velocity and the constraint force mixing of its normal constraint.
    struct Bias {
        std::array<double, 2> velocity{};
        std::array<double, 2> cfm{};
    };

    PairKey key;
    BodyIndex a = kGround;
    BodyIndex b = kGround;
    Vec normal;
    int count = 0;        ///< 0 for a sensor, and for hulls that have parted.
    bool isNear = false;  ///< The hulls are near enough to count as touching.
    bool touches = false; ///< They touched at the end of the last sub-step.
    bool bounced = false; ///< They have bounced in this sub-step.
    bool isSensor = false;
    float friction = 0;
    float surfaceSpeed = 0; ///< The sum of both shapes' conveyor speeds.
    float restitution = 0;
    float bounceThreshold = 0;
    float minExtent = 0;
    double arrivalImpulse = 0; ///< The normal impulse since the last touch, for the event of the next.
    std::array<Point, 2> allPoints;

    std::span<Point> points() { return {allPoints.data(), std::size_t(count)}; }
    std::span<const Point> points() const { return {allPoints.data(), std::size_t(count)}; }

    /// Takes the manifold's points. Each old point hands its warm-start forces to the nearest new one.
    void setPoints(const Manifold& manifold, const SolverBody& bodyA, const SolverBody& bodyB, const Contact* old);

    double normalVelocity(const Point& point, const SolverBody& bodyA, const SolverBody& bodyB) const {
        return speedAlong(normal, point.normal, bodyA, bodyB);
    }
    /// Each is one Gauss-Seidel iteration, and returns the greatest change of speed that it made.
    double solveNormal(const Bias& bias, SolverBody& bodyA, SolverBody& bodyB);
    double solveFriction(SolverBody& bodyA, SolverBody& bodyB);

    /// Each half of a sub-step calls warmStart() on all contacts, and then solve().
    void warmStart(const StepContext& context, SolverBody& bodyA, SolverBody& bodyB);
    void solve(Stage stage, const StepContext& context, SolverBody& bodyA, SolverBody& bodyB);
    /// Records the impulses that have accumulated so far.
    void record(ImpulseRecorder& recorder, const SolverBodies& bodies) const;

private:
    static double speedAlong(Vec direction, const Axis& axis, const SolverBody& bodyA, const SolverBody& bodyB) {
        return (bodyB.velocity - bodyA.velocity).dot(direction) + bodyB.angularVelocity * axis.angularB -
               bodyA.angularVelocity * axis.angularA;
    }
};

using Contacts = std::vector<Contact>;

} // namespace topple::solver
