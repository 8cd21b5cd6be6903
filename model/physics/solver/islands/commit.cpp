// Ends a step. Rotations are made anew from the angles, as a restored capture makes them.

#include "model/physics/solver/islands/commit.h"

#include "model/physics/solver/world/sleep.h"

#include <mutex>

namespace topple::solver {
namespace {

/// Returns a body that one of the contacts leaves squeezed, if there is one.
const SolverBody* commitContacts(Group& group, BodyIndex local, SolverWorld& world) {
    BodyRecord& owner = world.records[group.worldIndices[local]];
    owner.contacts.clear();
    const SolverBody* squeezed = nullptr;
    group.contacts.forEachOf(local, [&](std::uint32_t index, const ContactConstraint& constraint) {
        if (constraint.owner != local || constraint.count == 0 || constraint.joint)
            return;
        const ContactLane lane = group.contacts[index];
        const BodyIndex otherIndex = group.worldIndices[constraint.other];
        const BodyRecord& other = world.records[otherIndex];
        Contact& contact = owner.contacts.emplace_back(Contact{
            other.id, std::uint32_t(constraint.hull - owner.hulls.data()),
            std::uint32_t(constraint.otherHull - other.hulls.data()), otherIndex, lane.touches(), constraint.count});
        for (int i = 0; i < constraint.count; ++i) {
            contact.allPoints[i] = lane.keptPoint(i);
            // Only a lasting load counts: not an impact, nor an overlap that is being undone.
            const double depth = constraint.maxForce < 4 * contact.allPoints[i].force ? -lane.trueSeparation(i)
                                                                                      : -lane.point(i).separation;
            if (depth > tuning::kSqueezeFault * constraint.minExtent &&
                (lane.a().velocity - lane.b().velocity).length() < constraint.minExtent)
                squeezed = lane.a().invMass > lane.b().invMass ? &lane.a() : &lane.b();
        }
    });
    std::ranges::reverse(owner.contacts); // Only those that were added during the step are now out of order.
    if (!std::ranges::is_sorted(owner.contacts, {}, &Contact::key))
        std::ranges::sort(owner.contacts, {}, &Contact::key);
    return squeezed;
}

void commitJoints(Group& group, Outcome& outcome) {
    for (const auto& [index, constraint] : group.meshJoints) {
        const ContactLane lane = group.contacts[index];
        constraint->load = {};
        double stretch = 0;
        for (int i = 0; i < lane.constraint.count; ++i) {
            const Contact::Point kept = lane.keptPoint(i);
            constraint->forces[i] = kept.force;
            constraint->elasticErrors[i] = kept.compression;
            constraint->load.force += lane.point(i).normal * kept.force;
            constraint->load.tension = lane.constraint.count == 1 ? -kept.force : 0;
            stretch = std::max(stretch, std::abs(lane.point(i).separation));
        }
        if (stretch > tuning::kStretchFault * lane.constraint.minExtent)
            outcome.faults.push_back({Fault::Kind::Stretched, group.bodies[lane.constraint.owner].design->id});
    }
    for (const JointIsland* island : group.joints) {
        if (const std::optional<BodyIndex> body = island->stretched())
            outcome.faults.push_back({Fault::Kind::Stretched, group.bodies[*body].design->id});
        for (const JointConstraint* constraint : island->constraints()) {
            if (constraint->broken)
                outcome.broken.push_back(constraint->joint.get());
        }
    }
}

} // namespace

Outcome commit(Group& group, SolverWorld& world) {
    constexpr std::size_t kGrain = 4 * tuning::kBodyTaskSize;
    Outcome outcome;
    std::mutex mutex;
    forEachIndex(group.dynamicCount(), kGrain, [&](std::size_t local) {
        const SolverBody& from = group.bodies[local];
        SolverBody& body = world.bodies[group.worldIndices[local]];
        BodyRecord& record = world.records[group.worldIndices[local]];
        std::tie(body.center, body.angle, body.velocity, body.angularVelocity, body.lastContactForce) =
            std::tuple(from.center + Vec{}, from.angle + 0, from.velocity + Vec{}, from.angularVelocity + 0,
                       from.lastContactForce + Vec{});
        body.rotation = Rotation::of(body.angle);
        record.subStepRate = group.islandOf(BodyIndex(local)).subStepRate;
        if (const SolverBody* squeezed = commitContacts(group, BodyIndex(local), world)) {
            const std::scoped_lock lock(mutex);
            outcome.faults.push_back({Fault::Kind::Squeezed, squeezed->design->id});
        }
        if (!isBounded(body) || !isWithinWorld(body.origin().rounded())) {
            const std::scoped_lock lock(mutex);
            (isBounded(body) ? outcome.strays : outcome.runaways).push_back(record.id);
        }
    });
    commitJoints(group, outcome);
    for (const Group::LocalIsland& island : group.islands) {
        const auto bodies = std::span(group.worldIndices).subspan(island.first, island.end - island.first);
        const auto joints = std::span(group.joints).subspan(island.firstJoints, island.endJoints - island.firstJoints);
        if (isReadyToSleep(world, bodies, joints, group.scope().input.hasSurfaces))
            outcome.sleepers.insert(outcome.sleepers.end(), bodies.begin(), bodies.end());
    }
    return outcome;
}

} // namespace topple::solver
