// Errors of position are projected out of the poses (Catto, "Modeling and Solving Constraints", 2009). Overlaps go
// first, by Gauss-Seidel sweeps in which displacements stand in for velocities while the joints hold. The joints are
// then closed by Newton's method. No body moves so far in one step that it could pass through something.
//
// Contacts cannot free a body that is buried in ground of several hulls, as each pushes it into the next. It is moved
// to the nearest free place in one of a few directions.

#include "model/physics/solver/islands/position_solve.h"

#include "model/physics/solver/collision/manifold.h"
#include "model/physics/solver/joints/joint_projection.h"

namespace topple::solver {
namespace {

/// Calls visit(ground, own) for the solid static hulls near each of the body's hulls on that way.
template <class Visit>
void forEachGroundNear(const Group& group, BodyIndex local, const SolverBody& body, Vec way, const Visit& visit) {
    const SolverWorld& world = group.world();
    for (HullRef own{group.worldIndices[local], 0}; own.number < world.records[own.body].hulls.size(); ++own.number) {
        world.resting.query(world.hull(own).boxAt(body.center, body.rotation).grown(0, way), [&](HullRef ref) {
            if (const SolverBody& ground = world.bodies[ref.body];
                ground.type == BodyType::Static && !world.hull(ref).surface.oneWay && !world.hull(ref).oneSided &&
                group.scope().broadPhase.areSolid(own, ref))
                visit(PosedHull(world.hull(ref), ground), PosedHull(world.hull(own), body));
        });
    }
}

/// The share of that way which a body may be moved without being taken half way into the ground, or deeper than it is.
double groundClearanceOf(const Group& group, BodyIndex local, Vec way) {
    double share = 1;
    forEachGroundNear(group, local, group.bodies[local], way, [&](const PosedHull& ground, const PosedHull& own) {
        if (own.hull.minExtent < 2 * ground.hull.bulge) // The chord does not tell on which side of the arc it is.
            return;
        double widest = 0;
        double shallowest = -kInfinity;
        bool isLeaving = false;
        forEachAxis(ground, own, [&](Vec axis, double separation) {
            const double room = separation + tuning::kPushOutRate * own.hull.minExtent;
            widest = std::max(widest, room < 0 ? 0 : way.dot(axis) < 0 ? room / -way.dot(axis) : 1);
            isLeaving = separation > shallowest ? way.dot(axis) >= 0 : isLeaving;
            shallowest = std::max(shallowest, separation);
            return widest < 1;
        });
        share = std::min(share, isLeaving ? 1 : widest);
    });
    return share;
}

/// The same for a move by joints, which must not take a body through its neighbours either.
double clearanceOf(Group& group, BodyIndex local, Vec way, const std::function<Vec(BodyIndex)>& movedSoFar) {
    const SolverBody& body = group.bodies[local];
    double share = groundClearanceOf(group, local, way);
    group.contacts.forEachOf(local, [&](std::uint32_t index, const ContactConstraint& contact) {
        const ContactLane lane = group.contacts[index];
        const SolverBody& other = &lane.a() == &body ? lane.b() : lane.a();
        for (int i = 0; i < contact.count && other.isDynamic() && !contact.joint; ++i) {
            const Vec inwards = lane.point(i).normal * (&lane.a() == &body ? 1 : -1);
            const double extent = std::sqrt(body.minExtent * other.minExtent);
            const double room =
                tuning::kPushOutRate * extent + lane.trueSeparation(i) -
                (movedSoFar(local) - movedSoFar(contact.owner == local ? contact.other : contact.owner)).dot(inwards);
            // A neighbour that is already buried in the body is on neither side of it.
            if (way.dot(inwards) > 0 && -lane.trueSeparation(i) < tuning::kBuriedDepth * extent)
                share = std::min(share, std::max(room, 0.0) / way.dot(inwards));
        }
    });
    return share;
}

bool isBuried(Group& group, BodyIndex local) {
    int overlapped = 0;
    bool isDeep = false;
    group.contacts.forEachOf(local, [&](std::uint32_t index, const ContactConstraint& contact) {
        if (group.bodies[contact.other].type != BodyType::Static || contact.joint || contact.count == 0 ||
            contact.otherHull->count == 2)
            return;
        const ContactLane lane = group.contacts[index];
        const double depth = -std::min(lane.trueSeparation(0), contact.count > 1 ? lane.trueSeparation(1) : 0);
        overlapped += depth > slopFor(contact.minExtent);
        isDeep |= depth > tuning::kBuriedDepth * contact.minExtent;
    });
    const JointIsland* joints = group.joints.empty() ? nullptr : group.jointsOfBodies[local];
    const auto isAnchored = [&](const JointConstraint* constraint) {
        return constraint->joint && !(group.world().bodies[constraint->ends[0].a].isDynamic() &&
                                      group.world().bodies[constraint->ends[0].b].isDynamic());
    };
    return isDeep && overlapped > 1 && !(joints && std::ranges::any_of(joints->constraints(), isAnchored));
}

/// The shortest of a few moves that take the body out of all solid ground. Upward ones count as shorter.
std::optional<Vec> wayOut(const Group& group, BodyIndex local) {
    const Vec up = group.context.gravity == Vec{} ? Vec{0, 1} : -group.context.gravity.unit();
    std::optional<Vec> best;
    double leastCost = kInfinity;
    for (const Vec heading : {Vec{1, 0}, Vec{1, 1}, Vec{1, -1}, Vec{0, 1}, Vec{0, -1}, Vec{-1, 0}}) {
        const Vec direction = (up * heading.x + up.perp() * heading.y).unit();
        const double weight = 2 - direction.dot(up);
        SolverBody body = group.bodies[local];
        double distance = 0;
        for (int hulls = 0; hulls < tuning::kMaxBuryingHulls && distance * weight < leastCost; ++hulls) {
            double further = 0;
            forEachGroundNear(group, local, body, {}, [&](const PosedHull& ground, const PosedHull& own) {
                double exit = kInfinity;
                if (ground.hull.count != 2 && forEachAxis(ground, own, [&](Vec axis, double separation) {
                        exit = direction.dot(axis) > 0 ? std::min(exit, -separation / direction.dot(axis)) : exit;
                        return separation < -slopFor(own.hull.minExtent);
                    }))
                    further = std::max(further, exit < kInfinity ? exit : own.hull.minExtent);
            });
            if (further == 0) {
                best = direction * distance;
                leastCost = distance * weight;
            }
            distance += further;
            body.center += direction * further;
        }
    }
    return best;
}

/// The share of its displacement, which its velocities hold, that a body may take.
double shareFor(const Group& group, BodyIndex local, double maxTurn) {
    const SolverBody& body = group.bodies[local];
    const double distance = body.velocity.length();
    const double share = std::min({1.0, body.minExtent / distance, maxTurn / std::abs(body.angularVelocity)});
    return distance > slopFor(body.minExtent) ? share * groundClearanceOf(group, local, body.velocity * share) : share;
}

/// The mass of the heaviest dynamic body that touches the island.
double heaviestLoadOn(Group& group, const JointIsland& island) {
    double heaviest = 0;
    for (const BodyIndex local : island.localBodies()) {
        group.contacts.forEachOf(local, [&](std::uint32_t, const ContactConstraint& contact) {
            const SolverBody& other = group.bodies[contact.owner == local ? contact.other : contact.owner];
            if (other.isDynamic() && !contact.joint && contact.count > 0)
                heaviest = std::max(heaviest, other.mass);
        });
    }
    return heaviest;
}

void partOverlaps(Group& group) {
    // Joints that could not close may have to lift a load first. Light links would give way to it in every sweep.
    for (JointIsland* island : group.joints) {
        const bool isStuck = std::ranges::any_of(island->rowJoints(), &JointConstraint::hasPlay);
        island->hold(isStuck ? heaviestLoadOn(group, *island) : 0);
    }
    if (!group.joints.empty())
        group.contacts.takeInertias();
    for (int sweeps = std::clamp(group.subSteps / 2, 2, tuning::kMaxPositionSweeps); sweeps > 0; --sweeps) {
        group.contacts.solve(Stage::Position);
        for (JointIsland* island : group.joints)
            island->solver().solve(group.bodies);
    }
    // Jointed bodies all take the same share, which keeps their joints closed.
    for (const JointIsland* island : group.joints) {
        double share = 1;
        for (const BodyIndex local : island->localBodies())
            share = std::min(share, island->isMesh() ? 1 : shareFor(group, local, tuning::kMaxJointedTurn));
        for (const BodyIndex local : island->localBodies()) {
            group.bodies[local].velocity = group.bodies[local].velocity * share;
            group.bodies[local].angularVelocity *= share;
        }
    }
    forEachIndex(group.dynamicCount(), 8 * tuning::kBodyTaskSize, [&](std::size_t index) {
        const auto local = BodyIndex(index);
        SolverBody& body = group.bodies[local];
        if (const std::optional<Vec> way =
                group.contacts.touchesWall(local) && isBuried(group, local) ? wayOut(group, local) : std::nullopt) {
            body.center += *way;
        } else if (body.velocity != Vec{} || body.angularVelocity != 0) {
            const double share = shareFor(group, local, tuning::kMaxProjectedTurn);
            body.moveBy(body.velocity * share, body.angularVelocity * share);
        }
    });
}

} // namespace

void solvePositions(Group& group) {
    const bool hasOverlaps = group.contacts.aimAtPositions();
    if (!hasOverlaps && group.joints.empty())
        return;
    struct Saved {
        Vec velocity;
        double angularVelocity;
        Vec center;
    };
    std::vector<Saved> saved;
    saved.reserve(group.bodies.size());
    for (SolverBody& body : group.bodies)
        saved.push_back({std::exchange(body.velocity, {}), std::exchange(body.angularVelocity, 0), body.center});
    if (hasOverlaps)
        partOverlaps(group);
    const std::function movedSoFar = [&](BodyIndex local) { return group.bodies[local].center - saved[local].center; };
    for (JointIsland* island : group.joints)
        projectJoints(*island, group.bodies, group.world().stepSeconds(),
                      [&](BodyIndex local, Vec way) { return clearanceOf(group, local, way, movedSoFar); });
    for (BodyIndex local = 0; local < group.bodies.size(); ++local) {
        group.bodies[local].velocity = saved[local].velocity;
        group.bodies[local].angularVelocity = saved[local].angularVelocity;
    }
}

} // namespace topple::solver
