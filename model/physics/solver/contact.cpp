// Contacts are solved by sequential impulses with warm starting (Catto, "Iterative Dynamics with Temporal Coherence",
// 2005). For a point with the arms rA and rB, the separation s and the normal n, in a sub-step of length h:
//
//   constraint               s ≥ 0, with the impulse λ ≥ 0
//   Jacobian                 J = [-n, -rA × n, n, rB × n]
//   inverse effective mass   K = J M⁻¹ Jᵀ = 1/mA + 1/mB + (rA × n)²/IA + (rB × n)²/IB
//   iteration                Δλ = (b - J v - γ K λ) / ((1 + γ) K)
//
// A speculative point (s > 0) has the bias b = -s/h and γ = 0, so it may just close its gap. An overlap is soft in the
// first half of the sub-step, with b = -β s/h, the Baumgarte factor β and the constraint force mixing γ. In the second
// half b = γ = 0. Two points are solved together as a linear complementarity problem. Friction has the same Jacobian
// along the tangent, and Coulomb's bound |λt| ≤ μ λ.

#include "model/physics/solver/contact.h"

#include "model/core/assertion.h"
#include "model/physics/common/tuning.h"

namespace topple::solver {
namespace {

void addImpulse(Contact::Axis& axis, Vec direction, double impulse, SolverBody& a, SolverBody& b) {
    axis.impulse += impulse;
    a.applyImpulse(direction * -impulse, -impulse * axis.angularA);
    b.applyImpulse(direction * impulse, impulse * axis.angularB);
}

double invMassBetween(const Contact::Axis& one, const Contact::Axis& other, const SolverBody& a, const SolverBody& b) {
    return a.invMass + b.invMass + a.invInertia * one.angularA * other.angularA +
           b.invInertia * one.angularB * other.angularB;
}

/// The block solver: finds λ ≥ 0 with K λ ≥ wanted, and with equality wherever λ > 0, by trying each case.
std::array<double, 2> solveBlock(double wanted0, double wanted1, double k00, double k11, double k01) {
    const double both0 = k11 * wanted0 - k01 * wanted1;
    const double both1 = k00 * wanted1 - k01 * wanted0;
    if (both0 >= 0 && both1 >= 0) {
        const double scale = 1 / (k00 * k11 - k01 * k01);
        return {both0 * scale, both1 * scale};
    }
    if (wanted0 > 0 && both1 < 0)
        return {wanted0 / k00, 0};
    return {0, wanted1 > 0 ? wanted1 / k11 : 0};
}

} // namespace

void Contact::setPoints(const Manifold& manifold, const SolverBody& bodyA, const SolverBody& bodyB,
                        const Contact* old) {
    normal = manifold.normal;
    count = manifold.count;
    for (int i = 0; i < count; ++i) {
        const Manifold::Point& found = manifold.points[i];
        const auto axisAlong = [&](Vec direction) {
            Axis axis{found.armA.cross(direction), found.armB.cross(direction)};
            axis.invEffectiveMass = invMassBetween(axis, axis, bodyA, bodyB);
            return axis;
        };
        allPoints[i] = {axisAlong(normal), axisAlong(normal.perp()), found.separation};
    }
    if (!old || count == 0 || old->normal.dot(normal) < tuning::kWarmStartMinCosine)
        return;
    for (const Point& past : old->points()) {
        const auto offset = [&](const Point& point) { return std::abs(point.normal.angularB - past.normal.angularB); };
        Point& nearest = allPoints[count == 2 && offset(allPoints[1]) < offset(allPoints[0])];
        nearest.normal.force += past.normal.force;
        nearest.friction.force += past.friction.force;
    }
}

double Contact::solveNormal(const Bias& bias, SolverBody& bodyA, SolverBody& bodyB) {
    TOPPLE_ASSERT(count == 1 || count == 2);
    const auto residualOf = [&](int i) {
        const Axis& axis = allPoints[i].normal;
        return bias.velocity[i] - normalVelocity(allPoints[i], bodyA, bodyB) -
               bias.cfm[i] * axis.invEffectiveMass * axis.impulse;
    };
    Axis& first = allPoints[0].normal;
    if (count == 1) {
        const double added = std::max(residualOf(0) / (first.invEffectiveMass * (1 + bias.cfm[0])), -first.impulse);
        addImpulse(first, normal, added, bodyA, bodyB);
        return std::abs(added) * first.invEffectiveMass;
    }
    // Both points are solved at once, so that a body which lands flat gets no spin.
    Axis& second = allPoints[1].normal;
    const double k00 = first.invEffectiveMass * (1 + tuning::kBlockRegularization + bias.cfm[0]);
    const double k11 = second.invEffectiveMass * (1 + tuning::kBlockRegularization + bias.cfm[1]);
    const double k01 = invMassBetween(first, second, bodyA, bodyB);
    const auto [total0, total1] = solveBlock(residualOf(0) + k00 * first.impulse + k01 * second.impulse,
                                             residualOf(1) + k11 * second.impulse + k01 * first.impulse, k00, k11, k01);
    const double added0 = total0 - first.impulse;
    const double added1 = total1 - second.impulse;
    addImpulse(first, normal, added0, bodyA, bodyB);
    addImpulse(second, normal, added1, bodyA, bodyB);
    return std::max(std::abs(added0) * k00, std::abs(added1) * k11);
}

double Contact::solveFriction(SolverBody& bodyA, SolverBody& bodyB) {
    double most = 0;
    for (Point& point : points()) {
        Axis& axis = point.friction;
        const double limit = friction * std::max(point.normal.impulse, 0.0);
        TOPPLE_ASSERT(!(limit < 0));
        if (limit == 0 && axis.impulse == 0)
            continue;
        const double wanted =
            axis.impulse - (speedAlong(normal.perp(), axis, bodyA, bodyB) + surfaceSpeed) / axis.invEffectiveMass;
        const double added = std::clamp(wanted, -limit, limit) - axis.impulse;
        addImpulse(axis, normal.perp(), added, bodyA, bodyB);
        most = std::max(most, std::abs(added) * axis.invEffectiveMass);
    }
    return most;
}

void Contact::warmStart(const StepContext& context, SolverBody& bodyA, SolverBody& bodyB) {
    for (Point& point : points()) {
        if (point.normal.force > 0) {
            addImpulse(point.normal, normal, point.normal.force * context.dt / 2, bodyA, bodyB);
            addImpulse(point.friction, normal.perp(), point.friction.force * context.dt / 2, bodyA, bodyB);
        }
    }
}

void Contact::solve(Stage stage, const StepContext& context, SolverBody& bodyA, SolverBody& bodyB) {
    if (count == 0)
        return;
    const double rate = 1 / context.dt;
    Bias bias;
    for (int i = 0; i < count; ++i) {
        const Point& point = allPoints[i];
        if (point.separation > 0) {
            bias.velocity[i] = -point.separation * rate;
        } else if (stage == Stage::FirstHalf) {
            // The cap on the push-out speed comes on top of the bias that carries the load.
            const double pushOutSpeed = std::min(tuning::kPushOutRate * minExtent, tuning::kMaxPushOutSpeed);
            const double loadBias =
                tuning::kSoftCfm * point.normal.invEffectiveMass * point.normal.force * context.dt / 2;
            bias.velocity[i] = std::min(-tuning::kBaumgarte * point.separation * rate, pushOutSpeed + loadBias);
            bias.cfm[i] = tuning::kSoftCfm;
        }
    }
    solveNormal(bias, bodyA, bodyB);
    solveFriction(bodyA, bodyB);
}

void Contact::record(ImpulseRecorder& recorder, const SolverBodies& bodies) const {
    for (const Point& point : points())
        recorder.addContact(bodies[a].design->id, bodies[b].design->id, normal, point.normal.impulse,
                            point.friction.impulse);
}

} // namespace topple::solver
