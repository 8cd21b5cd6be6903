#pragma once

#include "model/physics/solver/islands/group.h"
#include "model/physics/solver/world/touches.h"

namespace topple::solver {

/// Finds further contacts, during a step, for the bodies of a group that leave the paths which the broad phase
/// predicted.
class Deflections {
public:
    /// Where a deflected hull may go for the rest of the step.
    struct Sweep {
        HullRef hull;
        Aabb box;
    };

    explicit Deflections(Group& group) : group_(group) {}

    void begin();
    /// Whether the body will be off its path after the next sub-step. It is true of NaN too.
    bool isOffPath(BodyIndex local) const {
        const SolverBody& body = group_.bodies[local];
        const Path& path = paths_[local];
        const double dt = group_.context.dt;
        const Vec error = body.center + body.velocity * dt - path.start - path.velocity * ((group_.subStep + 1) * dt);
        const double turned = std::min(std::abs(body.angle + body.angularVelocity * dt - path.angle), 2.0) - path.turn;
        const double left = path.margin - std::max(turned, 0.0) * path.radius;
        return !(left > 0 && error.dot(error) <= left * left);
    }
    /// Gives the bodies new paths, and appends the indices of the contacts that those need. The bodies must be in
    /// order.
    void pairAgain(std::span<const BodyIndex> locals, std::vector<std::uint32_t>& added);

    std::vector<Sweep> sweeps;
    /// A deflected body and a dynamic one of another island or asleep, which it may meet. The group cannot tell how.
    std::vector<Link> links;
    std::vector<Waypoint> waypoints;

private:
    struct Path {
        Vec start; ///< Where the centre would have been when the step began.
        Vec velocity;
        double angle;
        double turn; ///< The body may turn by this much without using up its margin.
        double radius;
        double margin;
    };
    struct Found {
        BodyIndex local;
        std::uint32_t hull;
        HullRef other;
        bool isLink;
    };

    void predict(BodyIndex local);
    void findNear(BodyIndex local, std::vector<Found>& found) const;

    Group& group_;
    std::vector<Path> paths_;
    std::unordered_map<const Hull*, std::uint32_t> sweepIndices_;
    std::vector<Aabb> boxes_;
    PackedTree tree_;
    std::vector<std::vector<Found>> found_;
};

} // namespace topple::solver
