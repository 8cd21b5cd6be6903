// Impacts follow Newton's law of restitution, J v⁺ = -e J v⁻, with the Jacobian of contact_kernels.cpp. They are
// resolved at the start of the sub-step, where positions and velocities belong together, so a bounce keeps exactly the
// energy that e leaves it. It comes up to one sub-step early. A position offset makes up for that, unless it would
// change the energy.
//
// Impacts wait in a queue, and each island has its own budget. Each is solved with a cluster: the impacts of about the
// same speed on the same bodies, the inelastic contacts of those bodies, and their joint islands. Other elastic
// contacts wait their turn, which is how Newton's cradle hands an impact on.

#include "model/physics/solver/islands/impacts.h"

#include "model/core/assertion.h"

namespace topple::solver {

Impacts::ImpactKind Impacts::kindAt(const ContactLane& contact, const LanePoint& point) const {
    const StepContext& context = group_.context;
    const ContactConstraint& constraint = contact.constraint;
    const double approach = -point.normalSpeed(contact.a(), contact.b());
    if (!(approach >= tuning::kMinImpactSpeed) ||
        point.separation - tuning::kImpactHorizon * approach * context.dt > context.gravityMargin ||
        (isLast_ && approach * context.dt > constraint.minExtent))
        return ImpactKind::None;
    // A slower approach is the jitter of a resting contact. One at its greatest force is being pressed, and not hit.
    const double restingSpeed = tuning::kRestingSubSteps * context.dt *
                                (std::abs(context.gravity.dot(point.normal)) +
                                 point.force * point.invMassWith(point, contact.a(), contact.b()));
    if (approach <= restingSpeed || 4 * point.force > constraint.maxForce)
        return ImpactKind::None;
    if (constraint.restitution > 0 && approach > constraint.bounceThreshold)
        return ImpactKind::Elastic;
    return constraint.takesInelasticImpacts && approach - std::max(point.separation, 0.0) / context.dt >
                                                   restingSpeed + tuning::kMinInelasticSpeed * constraint.minExtent
               ? ImpactKind::Inelastic
               : ImpactKind::None;
}

Impacts::ImpactKind Impacts::kindOf(std::uint32_t index) {
    const ContactLane contact = group_.contacts[index];
    ImpactKind kind = ImpactKind::None;
    for (int i = 0; i < contact.constraint.count && !contact.constraint.joint; ++i)
        kind = std::max(kind, kindAt(contact, contact.point(i)));
    return kind;
}

double Impacts::approachOf(std::uint32_t index) {
    const ContactLane contact = group_.contacts[index];
    double approach = 0;
    for (int i = 0; i < contact.constraint.count; ++i)
        approach = std::max(approach, -contact.point(i).normalSpeed(contact.a(), contact.b()));
    return approach;
}

void Impacts::enqueue(std::uint32_t contact) {
    if (!isQueued_[contact] && kindOf(contact) != ImpactKind::None) {
        isQueued_[contact] = true;
        queue_.push_back(contact);
    }
}

void Impacts::clear() {
    for (const Struck& each : struck)
        struckIndices_[each.body] = kNotStruck;
    struck.clear();
    records.clear();
}

void Impacts::resolve(std::span<const std::uint32_t> candidates, bool isLast) {
    isLast_ = isLast;
    isQueued_.resize(std::max(isQueued_.size(), group_.contacts.size()));
    for (const std::uint32_t index : candidates)
        enqueue(index);
    if (queue_.empty())
        return;
    struckIndices_.resize(std::max<std::size_t>(struckIndices_.size(), group_.dynamicCount()), kNotStruck);
    // Bounces come first, and those of fast bodies in the order of time.
    std::ranges::stable_sort(queue_, {}, [this](std::uint32_t index) {
        const ContactConstraint& contact = group_.contacts[index].constraint;
        return contact.restitution == 0 ? kInfinity : contact.isAhead ? timeOfImpact(index) : 0;
    });
    isContactInCluster_.resize(isQueued_.size());
    isBodyInCluster_.resize(struckIndices_.size());
    budgets_.clear();
    for (const Group::LocalIsland& island : group_.islands)
        budgets_.push_back(
            {tuning::kImpactBudget, std::int64_t(tuning::kMaxImpacts + tuning::kMaxImpactsPerContact * island.cost)});

    for (; !queue_.empty(); queue_.pop_front()) {
        const std::uint32_t seed = queue_.front();
        isQueued_[seed] = false;
        Budget& budget = budgets_[group_.islandIndices[group_.contacts[seed].constraint.owner]];
        // The bound on impacts cuts off inelastic collapse. The contact solver then stops what is left.
        const ImpactKind kind = budget.impacts-- > 0 ? kindOf(seed) : ImpactKind::None;
        if (kind == ImpactKind::None || isOutdated(seed) || (kind == ImpactKind::Inelastic && budget.work <= 0))
            continue;
        buildCluster(seed, budget.work > 0);
        const double early = kind == ImpactKind::Elastic ? timeOfImpact(seed) : 0;
        cluster_.solve(budget.work);
        if (early > 0)
            offsetToImpactTime(early);
        finishCluster();
    }
}

bool Impacts::isOutdated(std::uint32_t index) {
    const ContactConstraint& contact = group_.contacts[index].constraint;
    const auto hasTurned = [this](BodyIndex body) {
        return body < group_.dynamicCount() && struckIndices_[body] != kNotStruck &&
               hasTurnedSharply(struck[struckIndices_[body]]);
    };
    return contact.isAhead && !isLast_ && (hasTurned(contact.owner) || hasTurned(contact.other));
}

void Impacts::buildCluster(std::uint32_t seed, bool mayGrow) {
    TOPPLE_ASSERT(cluster_.members.empty() && cluster_.bodies.empty());
    const double seedSpeed = approachOf(seed);
    const auto takesPart = [&](std::uint32_t index, const ContactConstraint& contact) {
        if (contact.restitution == 0)
            return true;
        const double approach = approachOf(index);
        return approach > seedSpeed / tuning::kSimultaneousRatio && approach < tuning::kSimultaneousRatio * seedSpeed &&
               kindOf(index) != ImpactKind::None &&
               (!contact.isAhead || (timeOfImpact(index) - timeOfImpact(seed)) * approach < slopFor(contact.minExtent));
    };
    addContact(seed, mayGrow);
    for (std::size_t i = 0; i < cluster_.bodies.size() && mayGrow; ++i) {
        group_.contacts.forEachOf(cluster_.bodies[i].body, [&](std::uint32_t index, const ContactConstraint& contact) {
            if (contact.count > 0 && !contact.joint && !isContactInCluster_[index] &&
                cluster_.members.size() < tuning::kMaxClusterSize && takesPart(index, contact))
                addContact(index, true);
        });
    }
}

void Impacts::addContact(std::uint32_t index, bool withJoints) {
    const ContactLane contact = group_.contacts[index];
    const auto& [constraint, batch, lane] = std::tie(contact.constraint, contact.batch, contact.lane);
    isContactInCluster_[index] = true;
    const bool bounces = kindOf(index) == ImpactKind::Elastic;
    ImpactCluster::Member& member = cluster_.members.emplace_back(ImpactCluster::Member{
        index, batch.a[lane], batch.b[lane], constraint.count, {}, batch.friction[lane], batch.surfaceSpeed[lane]});
    for (int i = 0; i < member.count; ++i) {
        const LanePoint& point = member.points[i] = contact.point(i);
        const double parting = point.normalSpeed(contact.a(), contact.b());
        if (bounces)
            member.biasVelocities[i] =
                kindAt(contact, point) == ImpactKind::Elastic ? -constraint.restitution * parting : kNoBias;
        else // A point that was parting may come back as fast, or else its impulse would add energy.
            member.biasVelocities[i] = -std::max(point.separation, 0.0) / group_.context.dt - std::max(parting, 0.0);
    }
    if (constraint.maxForce < kInfinity) // A kinematic body stops whatever hits it, but presses only so hard.
        member.maxImpulse = constraint.maxForce * group_.world().stepSeconds() +
                            2 * group_.islandOf(constraint.owner).mass * approachOf(index);
    addBody(member.a, withJoints);
    addBody(member.b, withJoints);
}

void Impacts::addBody(BodyIndex index, bool withJoints) {
    if (index >= group_.dynamicCount() || isBodyInCluster_[index])
        return;
    isBodyInCluster_[index] = true;
    const SolverBody& body = group_.bodies[index];
    cluster_.bodies.push_back({index, body.velocity, body.angularVelocity});
    if (JointIsland* island = withJoints && !group_.joints.empty() ? group_.jointsOfBodies[index] : nullptr;
        island && !island->isMesh()) {
        cluster_.joints.push_back(island);
        for (const BodyIndex other : island->localBodies())
            addBody(other, false);
    }
}

Impacts::Struck& Impacts::struckOf(BodyIndex body) {
    if (struckIndices_[body] == kNotStruck) {
        struckIndices_[body] = std::uint32_t(struck.size());
        struck.push_back({body});
    }
    return struck[struckIndices_[body]];
}

double Impacts::timeOfImpact(std::uint32_t index) {
    const ContactLane contact = group_.contacts[index];
    const auto offsetOf = [&](BodyIndex body) {
        const Struck own = body < group_.dynamicCount() && struckIndices_[body] != kNotStruck
                               ? struck[struckIndices_[body]]
                               : Struck{};
        return SolverBody{.velocity = own.positionOffset, .angularVelocity = own.angleOffset};
    };
    double seconds = tuning::kImpactHorizon * group_.context.dt;
    for (int i = 0; i < contact.constraint.count; ++i) {
        const LanePoint point = contact.point(i);
        const double separation = point.separation + point.normalSpeed(offsetOf(contact.batch.a[contact.lane]),
                                                                       offsetOf(contact.batch.b[contact.lane]));
        if (const double parting = point.normalSpeed(contact.a(), contact.b()); parting < 0)
            seconds = std::min(seconds, separation / -parting);
    }
    return seconds;
}

void Impacts::offsetToImpactTime(double seconds) {
    const Vec gravity = group_.context.gravity;
    double alongGravity = 0;
    double totalImpulse = 0;
    for (const ImpactCluster::Entrant& before : cluster_.bodies) {
        const SolverBody& body = group_.bodies[before.body];
        const Vec impulse = (body.velocity - before.velocity) * body.mass;
        alongGravity += impulse.dot(gravity) * body.design->gravityScale;
        totalImpulse += impulse.length();
    }
    if (std::abs(alongGravity) > tuning::kMaxVerticalShare * totalImpulse * gravity.length() ||
        std::ranges::any_of(cluster_.joints, &JointIsland::hasSprings))
        return;
    for (const ImpactCluster::Entrant& before : cluster_.bodies) {
        const SolverBody& body = group_.bodies[before.body];
        Struck& own = struckOf(before.body);
        own.positionOffset += (before.velocity - body.velocity) * seconds;
        own.angleOffset += (before.angularVelocity - body.angularVelocity) * seconds;
    }
}

void Impacts::finishCluster() {
    for (const ImpactCluster::Member& member : cluster_.members) {
        isContactInCluster_[member.index] = false;
        if (const double impulse = member.impulses[0] + member.impulses[1]; impulse > 0) {
            group_.contacts[member.index].constraint.hasHadImpact = true;
            records.push_back(
                {member.index, impulse, std::max({member.biasVelocities[0], member.biasVelocities[1], 0.0})});
        }
        for (int i = 0; recorder && i < member.count; ++i)
            recorder->addContact(group_.bodies[member.a].design->id, group_.bodies[member.b].design->id,
                                 member.points[i].normal, member.impulses[i], member.frictionImpulses[i],
                                 member.points[i].armA(), member.points[i].armB());
    }
    for (const ImpactCluster::Entrant& before : cluster_.bodies) {
        const SolverBody& body = group_.bodies[before.body];
        isBodyInCluster_[before.body] = false;
        if (body.velocity == before.velocity && body.angularVelocity == before.angularVelocity)
            continue;
        const double radius = group_.world().records[group_.worldIndices[before.body]].rotationRadius;
        Struck& own = struckOf(before.body);
        own.speedChange =
            std::max(own.speedChange, (body.velocity - before.velocity).length() +
                                          std::abs(body.angularVelocity - before.angularVelocity) * radius);
        group_.contacts.forEachOf(before.body,
                                  [this](std::uint32_t index, const ContactConstraint&) { enqueue(index); });
    }
    cluster_.clear();
}

} // namespace topple::solver
