// Closes the joints' errors of position C by Newton's method. Each iteration solves J Δx = -C for the least move by
// mass, and takes as much of it as lowers Σ C²/K, where K is a row's inverse effective mass. If no share of it does, as
// for a straight chain that is too long or too short, the errors become play: a joint may then close, but open no
// further.

#include "model/physics/solver/joints/joint_projection.h"

#include "model/physics/common/tuning.h"

namespace topple::solver {
namespace {

/// Leaves Δx in the bodies' velocities.
void findNewtonStep(JointIsland& island, SolverBodies& bodies) {
    for (const BodyIndex index : island.localBodies()) {
        bodies[index].velocity = {};
        bodies[index].angularVelocity = 0;
    }
    island.begin(Stage::Position);
    for (int sweep = 0; sweep < (island.isMesh() ? tuning::kMeshPositionSweeps : 1); ++sweep)
        island.solver().solve(bodies);
}

double errorNormOf(const JointIsland& island, std::span<const RowEquation> weights) {
    double sum = 0;
    for (std::size_t row = 0; row < weights.size(); ++row) {
        if (const double error = island.positionErrorOf(row); weights[row].invEffectiveMass > 0)
            sum += error * error / weights[row].invEffectiveMass;
    }
    return sum;
}

/// Returns false if it leaves the bodies where they are. None moves further than so many metres.
bool takeNewtonStep(JointIsland& island, SolverBodies& bodies, double farthest, const Clearance& clearance) {
    island.takeOwnMasses();
    const std::vector<RowEquation> weights = island.solver().equations;
    // The first solve finds how hard the rows pull, which tells the second how stiffly they resist turning.
    findNewtonStep(island, bodies);
    island.addGeometricStiffness([&](std::size_t row) { return island.solver().equations[row].impulse; });
    findNewtonStep(island, bodies);

    const std::vector<BodyIndex>& indices = island.localBodies();
    double full = 1;
    SolverBodies start;
    for (const BodyIndex index : indices) {
        const SolverBody& body = start.emplace_back(bodies[index]);
        full = std::min(
            {full, farthest / body.velocity.length(), tuning::kMaxProjectedTurn / std::abs(body.angularVelocity)});
    }
    const double before = errorNormOf(island, weights);
    for (double share : {full, full / 4, full / 16}) {
        for (const BodyIndex index : indices)
            share *= clearance(index, bodies[index].velocity * share);
        for (std::size_t i = 0; i < start.size(); ++i)
            bodies[indices[i]] = start[i].after(share);
        island.buildRows();
        if (errorNormOf(island, weights) < before * (1 - tuning::kMinDecrease * share))
            return true;
        for (std::size_t i = 0; i < start.size(); ++i)
            bodies[indices[i]] = start[i];
    }
    return false;
}

/// Returns false if an error is left that no Newton step lowers.
bool reduceErrors(JointIsland& island, SolverBodies& bodies, double stepSeconds, const Clearance& clearance) {
    island.buildRows();
    for (int pass = 0; pass < tuning::kProjectionPasses; ++pass) {
        const double worst = island.worstPositionError();
        if (!(worst > tuning::kToleratedJointError))
            break;
        const double farthest =
            (tuning::kMaxBiasSpeed + tuning::kMaxBiasRate * worst) * stepSeconds / tuning::kProjectionPasses;
        if (!takeNewtonStep(island, bodies, farthest, clearance))
            return false;
    }
    return true;
}

} // namespace

void projectJoints(JointIsland& island, SolverBodies& bodies, double stepSeconds, const Clearance& clearance) {
    const bool isStuck = !reduceErrors(island, bodies, stepSeconds, clearance);
    for (JointConstraint* constraint : island.rowJoints()) {
        // A straight chain can hold a great stress within itself, which play would release as speed.
        if (isStuck && !constraint->hasPlay)
            constraint->forces = constraint->elasticErrors = {};
        constraint->hasPlay = isStuck;
    }
}

} // namespace topple::solver
