// Chooses the rate of an island's sub-steps. A contact whose load gives the acceleration a is pressed in by about a h²
// in sub-steps of length h. With the strain rate S = a / extent, the rate 1/h that keeps this below a share τ of the
// extent is
//
//   1/h = √(S/τ)
//
// A column of N such contacts buckles under its own weight (Greenhill, 1881) unless 1/h > 0.55 N √S. A joint under the
// force f with the arm r needs 1/h > √(f r / I). Each of these demands is met as far as a budget of work allows: the
// finer the demand, the smaller its budget.

#include "model/physics/solver/islands/effort.h"

#include "model/physics/solver/base/union_find.h"

namespace topple::solver {
namespace {

/// A rate that is wanted, and the work that may be spent on it.
struct Demand {
    double rate;
    double budget;
};

struct Loads {
    double constraints = 0; ///< The number of contacts and of a mesh's joints.
    double rows = 0;
    double maxStrain = 0;
    double strainSum = 0;
    double meshStrain = 0; ///< The greatest of a mesh's joints.
    double maxAcceleration = 0;
    double jointRate = 0; ///< The rate that the joints ask for.
    bool hasForces = false;

    void add(double strain) {
        ++constraints;
        maxStrain = std::max(maxStrain, strain);
        strainSum += strain;
    }
};

void addJoints(const JointIsland& island, const SolverWorld& world, Loads& loads) {
    loads.rows += double(island.rowCount());
    for (const JointConstraint* constraint : island.constraints()) {
        if (!constraint->joint)
            continue;
        const double force = constraint->load.force.length();
        const SolverBody& a = world.bodies[constraint->ends[0].a];
        const SolverBody& b = world.bodies[constraint->ends[0].b];
        if (island.isMesh()) {
            const double strain = force * (a.invMass + b.invMass) / (b.isDynamic() ? b : a).minExtent;
            loads.add(strain);
            loads.meshStrain = std::max(loads.meshStrain, strain);
            continue;
        }
        for (const auto& [body, anchor] :
             {std::pair(&a, constraint->joint->anchorA), std::pair(&b, constraint->joint->anchorB)}) {
            const double flutter = std::sqrt(force * (Vec::of(anchor) - body->localCenter).length() * body->invInertia);
            loads.jointRate = std::max({loads.jointRate, tuning::kFlutterMargin * flutter,
                                        std::abs(body->angularVelocity) / tuning::kMaxJointTurn});
        }
    }
}

/// What the island's tallest column needs. In a column, each body has at most one above it and one below.
Demand demandOfColumns(const Island& island, const SolverWorld& world, const BroadPhase& broadPhase,
                       const Islands& islands, bool hasForces) {
    const double gravity = Vec::of(world.scene.world.gravity).length();
    const Vec down = Vec::of(world.scene.world.gravity).unit();
    struct Storey {
        std::uint32_t one;
        std::uint32_t other;
        float strain;
        float ownStrain; ///< What the weight of one body would give.
        float slenderness;
    };
    std::vector<Storey> storeys;
    std::vector<std::uint8_t> degrees(island.members.back() - island.id + 1);
    for (const std::uint32_t member : island.members) {
        const SolverBody& body = world.bodies[world.active[member]];
        BodyIndex last = kGround;
        for (const HullPair& pair : broadPhase.pairsOf(member)) {
            const SolverBody& other = world.bodies[pair.other.body];
            const Vec way = other.center - body.center;
            const Vec slip = other.velocity - body.velocity;
            const double height = std::abs(way.dot(down));
            if (!other.isDynamic() || std::exchange(last, pair.other.body) == pair.other.body ||
                (hasForces && !(pair.old && pair.old->touches)))
                continue;
            const Storey storey{member - island.id, islands.activeIndexOf(last) - island.id, pair.strain,
                                float(2 * gravity / body.minExtent),
                                float(height / (body.minExtent + other.minExtent))};
            const bool isUpright = height > tuning::kColumnSlope * std::abs(way.cross(down));
            if (isUpright && slip.dot(slip) < body.minExtent * body.minExtent)
                storeys.push_back(storey);
            // A neighbour that leans on it holds it up too. One that only stands beside it does not.
            if (isUpright || (pair.old && pair.old->allPoints[0].force > tuning::kLeaningLoad * gravity * body.mass)) {
                for (const std::uint32_t end : {storey.one, storey.other})
                    degrees[end] += degrees[end] < 3 ? 1 : 0;
            }
        }
    }
    std::erase_if(storeys, [&](const Storey& storey) { return degrees[storey.one] > 2 || degrees[storey.other] > 2; });
    UnionFind sets(degrees.size());
    for (const Storey& storey : storeys)
        sets.unite(storey.one, storey.other);
    struct Column {
        float count, slenderness, strainSum, ownStrainSum;
    };
    std::vector<Column> columns(degrees.size());
    double squared = 0;
    double tallest = 0;
    for (const Storey& storey : storeys) {
        Column& column = columns[sets.find(storey.one)];
        column = {column.count + 1, column.slenderness + storey.slenderness, column.strainSum + storey.strain,
                  column.ownStrainSum + storey.ownStrain};
        tallest = std::max<double>(tallest, column.count);
        if (column.count >= tuning::kMinColumn)
            squared = std::max<double>(squared, std::max(2 * column.strainSum, column.count * column.ownStrainSum) *
                                                    column.slenderness);
    }
    return {tuning::kBucklingMargin * std::sqrt(squared), tuning::kFineBudget + tuning::kBudgetOfStorey * tallest};
}

/// The rates rise by a half and by a third in turn. There are few, so that small islands can share batches.
std::uint32_t rateFor(std::span<const Demand> demands, double cost) {
    std::uint32_t rate = tuning::kMinRate;
    for (bool isEven = true; rate < tuning::kMaxRate; isEven = !isEven) {
        const std::uint32_t next = rate + rate / (isEven ? 2 : 3);
        if (std::ranges::none_of(demands,
                                 [&](const Demand& each) { return rate < each.rate && next * cost <= each.budget; }))
            break;
        rate = next;
    }
    return rate;
}

} // namespace

int subStepsAt(double rate, int stepsPerSecond) {
    const Demand demand{rate, kInfinity};
    return int(rateFor({&demand, 1}, 0) + stepsPerSecond - 1) / stepsPerSecond;
}

void chooseEffort(Island& island, const Islands& islands, const SolverWorld& world, const BroadPhase& broadPhase,
                  const ForceField* forces) {
    const double gravity = Vec::of(world.scene.world.gravity).length();
    Loads loads;
    float lastRate = std::numeric_limits<float>::infinity();
    double damping = 0;
    double extentSum = 0;
    for (const std::uint32_t member : island.members) {
        const SolverBody& body = world.bodies[world.active[member]];
        lastRate = std::min(lastRate, world.records[world.active[member]].subStepRate);
        extentSum += body.minExtent;
        if (island.members.size() == 1)
            damping = std::max(body.design->linearDamping, body.design->angularDamping);
        for (const HullPair& pair : broadPhase.pairsOf(member)) {
            loads.add(pair.strain);
            loads.maxAcceleration = std::max<double>(loads.maxAcceleration, pair.strain * body.minExtent);
            loads.hasForces |= pair.old != nullptr;
        }
    }
    for (const JointIsland* joints : island.joints)
        addJoints(*joints, world, loads);
    island.cost = loads.constraints + tuning::kCostOfDegree * island.maxDegree + tuning::kCostOfRow * loads.rows +
                  tuning::kCostOfBody * double(island.members.size());

    const int stepsPerSecond = world.scene.world.stepsPerSecond;
    if (const std::optional<int> typed = world.scene.world.subSteps) {
        island.subSteps = *typed;
        island.subStepRate = 0;
        return;
    }
    // Until the contacts have their forces, a heap is taken to be as high as it is wide.
    const double unknown = loads.hasForces ? 1 : std::sqrt(double(island.members.size()));
    const double maxStrain = unknown * loads.maxStrain;
    const bool isFree = loads.constraints + loads.rows == 0 && !(forces && forces->hasSources());
    const double fine = isFree ? tuning::kDampingRate * damping
                               : std::max({tuning::kFineRate, std::sqrt(maxStrain / tuning::kFineStrain),
                                           gravity > 0 ? tuning::kBucklingMargin * unknown * loads.maxAcceleration /
                                                             (2 * gravity) * std::sqrt(maxStrain)
                                                       : 0});
    const double loaded = std::max(std::sqrt(maxStrain / tuning::kMaxStrain), loads.jointRate);
    const double layers =
        loads.constraints > double(island.members.size()) ? std::sqrt(double(island.members.size())) : 1;
    const double meanStrain =
        std::max(loads.strainSum / std::max(loads.constraints, 1.0),
                 isFree ? 0 : tuning::kHeapLoad * gravity * layers * double(island.members.size()) / extentSum);
    const double heap = std::sqrt(std::min(layers, tuning::kDeepHeapLayers) * meanStrain / tuning::kMaxSinking);
    const double mean = std::sqrt(meanStrain / tuning::kMeanStrain);
    const Demand column =
        island.members.size() > tuning::kMinColumn && gravity > 0 && island.cost < tuning::kMaxColumnIsland
            ? demandOfColumns(island, world, broadPhase, islands, loads.hasForces)
            : Demand{};
    const std::array<Demand, 7> demands{{{fine, tuning::kFineBudget},
                                         {loaded, tuning::kLoadBudget},
                                         column,
                                         {std::sqrt(loads.meshStrain / tuning::kMeshStrain), tuning::kMeshBudget},
                                         {heap, kInfinity},
                                         {std::min(mean, tuning::kMaxMeanRate), kInfinity},
                                         {forces && forces->hasAttractors() ? tuning::kOrbitRate : 0, kInfinity}}};
    // A rate that followed the load down at once would feed each oscillation, so the last one fades slowly.
    const double faded = isFree ? 0 : lastRate * (1 - tuning::kRateDecay / stepsPerSecond);
    island.subStepRate = float(std::max<double>(rateFor(demands, island.cost), faded));
    island.subSteps = subStepsAt(island.subStepRate, stepsPerSecond);
}

} // namespace topple::solver
