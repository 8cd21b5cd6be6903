#pragma once

#include "model/physics/solver/islands/group.h"

namespace topple::solver {

/// The contacts, bodies and joints that share in one impact.
class ImpactCluster {
public:
    /// A copy of a contact, with the impulses of this impact alone.
    struct Member {
        std::uint32_t index = 0;
        BodyIndex a = 0;
        BodyIndex b = 0;
        int count = 0;
        std::array<LanePoint, 2> points;
        double friction = 0;
        double surfaceSpeed = 0;
        double maxImpulse = kInfinity;
        std::array<double, 2> biasVelocities{kNoBias, kNoBias};
        std::array<double, 2> impulses{};
        std::array<double, 2> frictionImpulses{};
    };
    /// A body with its velocities before the impact.
    struct Entrant {
        BodyIndex body;
        Vec velocity;
        double angularVelocity;
    };

    explicit ImpactCluster(SolverBodies& all) : all_(all) {}

    /// Changes the bodies' velocities. It stops early once the work is spent.
    void solve(std::int64_t& workLeft);
    void clear();

    std::vector<Member> members;
    std::vector<Entrant> bodies;
    std::vector<JointIsland*> joints;

private:
    /// The velocities and the normal impulses at some iteration.
    using Snapshot = std::vector<double>;

    void apply(const Member& member, Vec direction, double angularA, double angularB, double impulse);
    double solveNormal(Member& member);
    double solveFriction(Member& member);
    template <class Visit>
    void forEachUnknown(const Visit& visit);
    void take(Snapshot& snapshot);
    void searchOnFrom(const Snapshot& earlier);

    SolverBodies& all_;
    Snapshot last_;
    Snapshot lastButOne_;
};

} // namespace topple::solver
