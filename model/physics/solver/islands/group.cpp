// A kinematic body gives way to nothing, so a press would build up any force, and squirt bodies out at any speed. Its
// force on an island of mass M is therefore limited to
//
//   M (a + k v) + 4 F
//
// with its speed v, and the forces F that the island can resist with by itself. That moves whatever can move. What
// cannot is overlapped, which is an error of position.

#include "model/physics/solver/islands/group.h"

namespace topple::solver {

void Group::load(const StepScope& scope, std::span<const Island* const> members) {
    scope_ = &scope;
    subSteps = members.front()->subSteps;
    subStep = 0;
    context = StepContext(world().stepSeconds() / subSteps, Vec::of(world().scene.world.gravity));
    context.rules = scope.input.rules;
    worldIndices.clear();
    islandIndices.clear();
    islands.clear();
    joints.clear();
    meshJoints.clear();
    immovables_.clear();
    kinematics_.clear();
    meshData_.clear();
    for (const Island* island : members) {
        const auto first = BodyIndex(worldIndices.size());
        for (const std::uint32_t member : island->members)
            worldIndices.push_back(world().active[member]);
        islandIndices.resize(worldIndices.size(), std::uint32_t(islands.size()));
        islands.push_back({island->id, first, dynamicCount(), joints.size(), joints.size() + island->joints.size(),
                           island->subStepRate, island->cost});
        joints.insert(joints.end(), island->joints.begin(), island->joints.end());
    }
    bodies.resize(dynamicCount());
    forEachIndex(dynamicCount(), 8 * tuning::kBodyTaskSize, [this](std::size_t local) {
        SolverBody& body = bodies[local] = world().bodies[worldIndices[local]];
        // The kernels may or may not add a zero, so no zero must have a sign.
        body.velocity += {};
        body.angularVelocity += 0;
    });
    for (LocalIsland& island : islands) {
        for (BodyIndex local = island.first; local < island.end; ++local) {
            const ForceTarget* target = scope.forceTargets.empty() ? nullptr : scope.forceTargets[worldIndices[local]];
            island.mass += bodies[local].mass;
            if (const Vec force = bodies[local].force + (target ? target->force : Vec{}); force != Vec{})
                island.ownForces += force.length();
        }
    }

    localOf(kGround);
    contacts.clear(dynamicCount());
    jointsOfBodies.assign(joints.empty() ? 0 : dynamicCount(), nullptr);
    for (JointIsland* island : joints)
        loadJoints(*island);
    for (JointIsland* island : joints) {
        island->limitDrives([&](const SolverBody& kinematic, const SolverBody& driven) {
            return driveLimit(kinematic, driven, islandOf(island->localBodies().front()));
        });
    }
    BodyIndex owner = 0;
    for (const Island* island : members) {
        for (const std::uint32_t member : island->members) {
            for (const HullPair& pair : scope.broadPhase.pairsOf(member))
                addContact(owner, pair.hull, pair.other, pair.old, pair.hasCircle);
            ++owner;
        }
    }
}

void Group::loadJoints(JointIsland& island) {
    island.beginStep(bodies, [this](BodyIndex index) { return localOf(index); }, context, world().stepSeconds());
    islands[islandIndices[island.localBodies().front()]].ownForces += island.ownForces();
    for (const BodyIndex local : island.localBodies())
        jointsOfBodies[local] = &island;
    for (JointConstraint* constraint : island.meshJoints()) {
        const Joint& joint = *constraint->joint;
        const BodyIndex a = localOf(constraint->ends[0].a);
        const BodyIndex b = localOf(constraint->ends[0].b);
        const MeshJoint& data =
            meshData_.emplace_back(MeshJoint{Vec::of(joint.anchorA) - bodies[a].localCenter,
                                             Vec::of(joint.anchorB) - bodies[b].localCenter,
                                             joint.type == JointType::Distance ? joint.length : 0,
                                             {constraint->forces[0], constraint->forces[1]},
                                             {constraint->elasticErrors[0], constraint->elasticErrors[1]}});
        meshJoints.emplace_back(
            contacts.add({.owner = std::min(a, b), .other = std::max(a, b), .joint = &data, .isFlipped = b < a}),
            constraint);
    }
}

BodyIndex Group::localOf(BodyIndex index) {
    const SolverBody& body = world().bodies[index];
    if (const BodyIndex local = scope_->localIndices[index]; local < dynamicCount() && worldIndices[local] == index)
        return local;
    const auto [entry, isNew] = immovables_.emplace(index, BodyIndex(bodies.size()));
    if (isNew) {
        worldIndices.push_back(index);
        SolverBody& copy = bodies.emplace_back(body.after(time()));
        copy.type = body.isDynamic() ? BodyType::Static : body.type;
        copy.mass = copy.inertia = copy.invMass = copy.invInertia = 0;
        if (body.isMovingKinematic())
            kinematics_.push_back(entry->second);
    }
    return entry->second;
}

void Group::passSubStep() {
    ++subStep;
    for (const BodyIndex local : kinematics_)
        bodies[local] = world().bodies[worldIndices[local]].after(time());
}

double Group::driveLimit(const SolverBody& kinematic, const SolverBody& driven, const LocalIsland& island) const {
    const double speed =
        kinematic.velocity.length() +
        std::abs(kinematic.angularVelocity) * ((driven.center - kinematic.center).length() + driven.minExtent);
    const double gravity = std::max<double>(context.gravity.length(), kUsualGravity);
    return island.mass * (tuning::kDriveWeights * gravity + tuning::kDriveRate * speed) + 4 * island.ownForces;
}

std::uint32_t Group::addContact(BodyIndex owner, std::uint32_t hull, HullRef other, const Contact* old,
                                bool hasCircle) {
    const auto hasChain = [this](BodyIndex index) {
        return world().bodies[index].isDynamic() && world().bodies[index].hasChain;
    };
    const BodyIndex local = localOf(other.body);
    const LocalIsland& island = islandOf(owner);
    return contacts.add({.owner = owner,
                         .other = local,
                         .hull = &world().hull({worldIndices[owner], hull}),
                         .otherHull = &world().hull(other),
                         .old = old,
                         .maxForce = local >= dynamicCount() && bodies[local].isMovingKinematic()
                                         ? driveLimit(bodies[local], bodies[owner], island)
                                         : kInfinity,
                         .takesInelasticImpacts = island.cost <= tuning::kInelasticIsland,
                         .hasCircle = hasCircle,
                         .isWithWall = hasChain(worldIndices[owner]) || hasChain(other.body)});
}

} // namespace topple::solver
