// The normal impulses of an impact minimise the convex function
//
//   f(λ) = ½ vᵀ M v - b·λ,   with v = v₀ + M⁻¹ Jᵀ λ and λ ≥ 0
//
// Gauss-Seidel sweeps alone would need about as many iterations as the ratio of the masses. So each is followed by
// exact line searches along the progress of the last one and the last two iterations. That is the method of parallel
// tangents (Shah, Buehler and Kempthorne, 1964), which converges as conjugate gradients do and never raises f.

#include "model/physics/solver/islands/impact_cluster.h"

#include "model/physics/solver/contacts/block_solver.h"

namespace topple::solver {

void ImpactCluster::clear() {
    members.clear();
    bodies.clear();
    joints.clear();
}

void ImpactCluster::apply(const Member& member, Vec direction, double angularA, double angularB, double impulse) {
    all_[member.a].applyImpulse(direction * -impulse, -impulse * angularA);
    all_[member.b].applyImpulse(direction * impulse, impulse * angularB);
}

// Each of these two returns the greatest change of speed that it made.

double ImpactCluster::solveNormal(Member& member) {
    const SolverBody& a = all_[member.a];
    const SolverBody& b = all_[member.b];
    const auto& [p, q] = member.points;
    const auto& [oldP, oldQ] = member.impulses;
    const double rigid = member.count == 2 ? 1 + tuning::kBlockRegularization : 1;
    const std::array<double, 2> diagonal{rigid * p.invMassWith(p, a, b),
                                         member.count == 2 ? rigid * q.invMassWith(q, a, b) : 1};
    const double k01 = p.invMassWith(q, a, b);
    const auto [first, second] =
        solveBlock<double>(member.biasVelocities[0] - p.normalSpeed(a, b) + diagonal[0] * oldP + k01 * oldQ,
                           member.biasVelocities[1] - q.normalSpeed(a, b) + diagonal[1] * oldQ + k01 * oldP,
                           diagonal[0], diagonal[1], k01, 0);
    const double share = first + second > member.maxImpulse ? member.maxImpulse / (first + second) : 1;
    double most = 0;
    for (int i = 0; i < member.count; ++i) {
        const LanePoint& point = member.points[i];
        const double total = share * (i == 0 ? first : second);
        const double added = total - std::exchange(member.impulses[i], total);
        apply(member, point.normal, point.angularA, point.angularB, added);
        most = std::max(most, std::abs(added) * diagonal[i]);
    }
    return most;
}

double ImpactCluster::solveFriction(Member& member) {
    const SolverBody& a = all_[member.a];
    const SolverBody& b = all_[member.b];
    double most = 0;
    for (int i = 0; i < member.count; ++i) {
        const LanePoint& point = member.points[i];
        const double limit = member.friction * member.impulses[i];
        if (!(limit > 0))
            continue;
        const double k = a.invMass + b.invMass + a.invInertia * point.tangentA * point.tangentA +
                         b.invInertia * point.tangentB * point.tangentB;
        const double total = std::clamp(
            member.frictionImpulses[i] - (point.tangentSpeed(a, b) + member.surfaceSpeed) / k, -limit, limit);
        const double added = total - std::exchange(member.frictionImpulses[i], total);
        apply(member, point.normal.perp(), point.tangentA, point.tangentB, added);
        most = std::max(most, std::abs(added) * k);
    }
    return most;
}

/// Calls visit(value, mass, slope, lower, upper). Velocities have a mass, and impulses have bounds and a slope of f.
template <class Visit>
void ImpactCluster::forEachUnknown(const Visit& visit) {
    for (Member& member : members) {
        for (int i = 0; i < member.count; ++i) {
            const double slope = member.impulses[i] > 0 ? member.points[i].normalSpeed(all_[member.a], all_[member.b]) -
                                                              member.biasVelocities[i]
                                                        : 0;
            visit(member.impulses[i], 0, slope, 0, member.maxImpulse / member.count);
        }
    }
    for (JointIsland* island : joints) {
        for (RowEquation& row : island->solver().equations)
            visit(row.impulse, row.compliance, 0, row.lowerImpulse, row.upperImpulse);
    }
    for (const Entrant& entrant : bodies) {
        SolverBody& body = all_[entrant.body];
        visit(body.velocity.x, 1 / body.invMass, 0, -kInfinity, kInfinity);
        visit(body.velocity.y, 1 / body.invMass, 0, -kInfinity, kInfinity);
        visit(body.angularVelocity, body.invInertia > 0 ? 1 / body.invInertia : 0, 0, -kInfinity, kInfinity);
    }
}

void ImpactCluster::take(Snapshot& snapshot) {
    snapshot.clear();
    forEachUnknown([&](double value, double, double, double, double) { snapshot.push_back(value); });
}

void ImpactCluster::searchOnFrom(const Snapshot& earlier) {
    double slope = 0;
    double curvature = 0;
    double farthest = tuning::kMaxLineSearch;
    auto then = earlier.begin();
    forEachUnknown([&](double value, double mass, double ownSlope, double lower, double upper) {
        const double change = value - *then++;
        slope += change * ownSlope;
        curvature += mass * change * change;
        if (change != 0)
            farthest = std::min(farthest, ((change > 0 ? upper : lower) - value) / change);
    });
    const double factor = std::min(farthest, -slope / curvature);
    if (!(factor > 0 && curvature > 0))
        return;
    then = earlier.begin();
    forEachUnknown([&](double& value, double, double, double, double) { value += factor * (value - *then++); });
}

void ImpactCluster::solve(std::int64_t& workLeft) {
    auto workOfSweep = std::int64_t(members.size());
    for (JointIsland* island : joints) {
        island->begin(Stage::Impact);
        workOfSweep += std::int64_t(island->rowCount());
    }
    workLeft -= 2 * workOfSweep;
    const bool bounces =
        std::ranges::any_of(members, [](const Member& member) { return std::ranges::max(member.biasVelocities) > 0; });
    const double tolerance = bounces ? tuning::kClusterTolerance : tuning::kInelasticTolerance;
    // Friction comes second: solved together with a bounce, it can add energy.
    for (const bool isNormal : {true, false}) {
        double greatest = 0;
        for (int sweep = 0; sweep < (isNormal ? tuning::kMaxClusterSweeps : tuning::kMaxFrictionSweeps); ++sweep) {
            if (isNormal && sweep > 2)
                searchOnFrom(last_);
            if (isNormal && sweep > 3)
                searchOnFrom(lastButOne_);
            if (isNormal && sweep > 1) {
                std::swap(last_, lastButOne_);
                take(last_);
            }
            double most = 0;
            for (Member& member : members)
                most = std::max(most, isNormal ? solveNormal(member) : solveFriction(member));
            greatest = std::max(greatest, most);
            if (greatest == 0)
                break;
            for (JointIsland* island : joints)
                island->solve();
            workLeft -= workOfSweep;
            if (workLeft < 0 || most < tolerance * greatest ||
                (members.size() == 1 && joints.empty() && members[0].count == 1))
                break;
        }
    }
    for (JointIsland* island : joints)
        island->end(Stage::Impact);
}

} // namespace topple::solver
