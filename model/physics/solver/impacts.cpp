// Impacts follow Newton's law of restitution, J v⁺ = -e J v⁻, with the Jacobian of contact.cpp. They are resolved at
// the start of the sub-step, where positions and velocities belong together, so a bounce keeps exactly the energy that
// e leaves it. It comes up to one sub-step early. A position offset makes up for that, unless it would change the
// energy.
//
// Impacts wait in a queue. Each is solved by Gauss-Seidel sweeps over a cluster: the impacts of about the same speed on
// the same bodies, the inelastic contacts of those bodies, and their joint islands. Other elastic contacts wait their
// turn, which is how Newton's cradle hands an impact on.

#include "model/physics/solver/impacts.h"

#include "model/core/assertion.h"
#include "model/physics/common/tuning.h"

#include <numeric>

namespace topple::solver {
namespace {

/// A bias velocity so low that its point takes no impulse.
constexpr double kNoBias = -1e30;

} // namespace

Impacts::ImpactKind Impacts::kindAt(const Contact& contact, const Contact::Point& point) const {
    const double approach = -contact.normalVelocity(point, (*bodies_)[contact.a], (*bodies_)[contact.b]);
    if (approach < tuning::kMinImpactSpeed || (isLast_ && approach * context_.dt > contact.minExtent))
        return ImpactKind::None;
    // A slower approach is the jitter of a resting contact.
    const double restingSpeed =
        tuning::kRestingSubSteps * context_.dt *
        (std::abs(context_.gravity.dot(contact.normal)) + point.normal.force * point.normal.invEffectiveMass);
    const double separationLeft = point.separation - approach * context_.dt;
    if (approach <= restingSpeed || separationLeft > context_.gravityMargin)
        return ImpactKind::None;
    if (contact.restitution > 0 && approach > contact.bounceThreshold)
        return ImpactKind::Elastic;
    return approach - std::max(point.separation, 0.0) / context_.dt >
                   restingSpeed + tuning::kMinInelasticSpeed * contact.minExtent
               ? ImpactKind::Inelastic
               : ImpactKind::None;
}

Impacts::ImpactKind Impacts::kindOf(const Contact& contact) const {
    ImpactKind kind = ImpactKind::None;
    for (const Contact::Point& point : contact.points())
        kind = std::max(kind, kindAt(contact, point));
    return kind;
}

bool Impacts::resolve(Contacts& contacts, SolverBodies& bodies, JointGraph& jointGraph, const StepContext& context,
                      bool isLast) {
    isLast_ = isLast;
    contacts_ = &contacts;
    bodies_ = &bodies;
    jointGraph_ = &jointGraph;
    context_ = context;
    queue_.clear();
    for (std::uint32_t i = 0; i < contacts.size(); ++i) {
        if (kindOf(contacts[i]) != ImpactKind::None)
            queue_.push_back(i);
    }
    if (queue_.empty())
        return false;
    std::ranges::stable_partition(queue_, [&](std::uint32_t i) { return contacts[i].restitution > 0; });
    listContactsOfBodies();
    isQueued_.assign(contacts.size(), false);
    isContactInCluster_.assign(contacts.size(), false);
    isBodyInCluster_.assign(bodies.size(), false);
    for (const std::uint32_t contact : queue_)
        isQueued_[contact] = true;

    workLeft_ = tuning::kImpactBudget;
    bool anyDeflected = false;
    // The bound cuts off inelastic collapse. The contact solver then stops what is left.
    for (std::size_t impactsLeft = tuning::kMaxImpacts + tuning::kMaxImpactsPerContact * contacts.size();
         !queue_.empty() && impactsLeft > 0; --impactsLeft) {
        const std::uint32_t seed = queue_.front();
        queue_.pop_front();
        isQueued_[seed] = false;
        if (const ImpactKind kind = kindOf(contacts[seed]);
            kind == ImpactKind::Elastic || (kind == ImpactKind::Inelastic && workLeft_ > 0)) {
            const double early = kind == ImpactKind::Elastic ? timeOfImpact(contacts[seed]) : 0;
            buildCluster(seed);
            solveCluster();
            if (early > 0)
                offsetToImpactTime(early);
            anyDeflected |= finishCluster();
        }
    }
    return anyDeflected;
}

void Impacts::listContactsOfBodies() {
    const auto forEachEnd = [this](const auto& visit) {
        for (auto i = std::uint32_t(contacts_->size()); i-- > 0;) {
            if (const Contact& contact = (*contacts_)[i]; contact.count > 0) {
                visit(contact.a, i);
                visit(contact.b, i);
            }
        }
    };
    firstOfBody_.assign(bodies_->size() + 1, 0);
    forEachEnd([this](BodyIndex body, std::uint32_t) { ++firstOfBody_[body]; });
    std::partial_sum(firstOfBody_.begin(), firstOfBody_.end(), firstOfBody_.begin());
    contactsByBody_.resize(firstOfBody_.back());
    forEachEnd([this](BodyIndex body, std::uint32_t contact) { contactsByBody_[--firstOfBody_[body]] = contact; });
}

std::span<const std::uint32_t> Impacts::contactsOf(BodyIndex body) const {
    return std::span(contactsByBody_).subspan(firstOfBody_[body], firstOfBody_[body + 1] - firstOfBody_[body]);
}

void Impacts::enqueue(std::uint32_t contact) {
    if (!isQueued_[contact] && kindOf((*contacts_)[contact]) != ImpactKind::None) {
        isQueued_[contact] = true;
        queue_.push_back(contact);
    }
}

double Impacts::approachOf(const Contact& contact) const {
    double approach = 0;
    for (const Contact::Point& point : contact.points())
        approach = std::max(approach, -contact.normalVelocity(point, (*bodies_)[contact.a], (*bodies_)[contact.b]));
    return approach;
}

void Impacts::buildCluster(std::uint32_t seed) {
    const double seedSpeed = approachOf((*contacts_)[seed]);
    const auto takesPart = [&](const Contact& contact) {
        const double approach = approachOf(contact);
        return contact.restitution == 0 ||
               (approach > seedSpeed / tuning::kSimultaneousRatio &&
                approach < tuning::kSimultaneousRatio * seedSpeed && kindOf(contact) != ImpactKind::None);
    };
    TOPPLE_ASSERT(clusterContacts_.empty() && clusterBodies_.empty() && islands_.empty());
    addContact(seed);
    for (std::size_t i = 0; i < clusterBodies_.size() && workLeft_ > 0; ++i) {
        for (const std::uint32_t index : contactsOf(clusterBodies_[i].body)) {
            if (!isContactInCluster_[index] && clusterContacts_.size() < tuning::kMaxClusterSize &&
                takesPart((*contacts_)[index]))
                addContact(index);
        }
    }
}

void Impacts::addContact(std::uint32_t index) {
    const Contact& contact = (*contacts_)[index];
    TOPPLE_ASSERT(!isContactInCluster_[index] && contact.count > 0);
    isContactInCluster_[index] = true;
    const bool bounces = kindOf(contact) == ImpactKind::Elastic;
    Contact::Bias& bias = clusterContacts_.emplace_back(ClusterContact{index}).bias;
    for (int i = 0; i < contact.count; ++i) {
        const Contact::Point& point = contact.allPoints[i];
        const double parting = contact.normalVelocity(point, (*bodies_)[contact.a], (*bodies_)[contact.b]);
        if (bounces)
            bias.velocity[i] = kindAt(contact, point) == ImpactKind::Elastic ? -contact.restitution * parting : kNoBias;
        else // A point that was parting may come back as fast, or else its impulse would add energy.
            bias.velocity[i] = -std::max(point.separation, 0.0) / context_.dt - std::max(parting, 0.0);
    }
    addBody(contact.a, true);
    addBody(contact.b, true);
}

void Impacts::addBody(BodyIndex index, bool withIsland) {
    const SolverBody& body = (*bodies_)[index];
    if (!body.isDynamic() || isBodyInCluster_[index])
        return;
    isBodyInCluster_[index] = true;
    clusterBodies_.push_back({index, body.velocity, body.angularVelocity});
    if (JointIsland* island = withIsland && body.hasJoints && workLeft_ > 0 ? jointGraph_->islandOf(index) : nullptr) {
        islands_.push_back(island);
        for (const BodyIndex other : island->dynamicBodies())
            addBody(other, false);
    }
}

void Impacts::solveCluster() {
    SolverBodies& bodies = *bodies_;
    auto workOfSweep = std::int64_t(clusterContacts_.size());
    for (JointIsland* island : islands_) {
        island->begin(Stage::Impact, context_, bodies);
        workOfSweep += std::int64_t(island->rowCount());
    }
    workLeft_ -= 2 * workOfSweep;
    const auto iterate = [&](const auto& solveOne) {
        double first = 0;
        for (int sweep = 0; sweep < tuning::kMaxClusterSweeps; ++sweep) {
            double most = 0;
            for (const ClusterContact& entry : clusterContacts_) {
                Contact& contact = (*contacts_)[entry.contact];
                most = std::max(most, solveOne(entry, contact, bodies[contact.a], bodies[contact.b]));
            }
            first = std::max(first, most);
            if (first == 0)
                return;
            for (JointIsland* island : islands_)
                island->solve(bodies);
            workLeft_ -= workOfSweep;
            if (workLeft_ < 0 || most < tuning::kClusterTolerance * first)
                return;
        }
    };
    // Friction comes second: solved together with a bounce, it can add energy.
    iterate([](const ClusterContact& entry, Contact& contact, SolverBody& a, SolverBody& b) {
        return contact.solveNormal(entry.bias, a, b);
    });
    iterate([](const ClusterContact&, Contact& contact, SolverBody& a, SolverBody& b) {
        return contact.solveFriction(a, b);
    });
}

double Impacts::timeOfImpact(const Contact& contact) const {
    const SolverBody& a = (*bodies_)[contact.a];
    const SolverBody& b = (*bodies_)[contact.b];
    double seconds = context_.dt;
    for (const Contact::Point& point : contact.points()) {
        const double separation = point.separation + (b.positionOffset - a.positionOffset).dot(contact.normal) +
                                  b.angleOffset * point.normal.angularB - a.angleOffset * point.normal.angularA;
        if (const double parting = contact.normalVelocity(point, a, b); parting < 0)
            seconds = std::min(seconds, separation / -parting);
    }
    return seconds;
}

void Impacts::offsetToImpactTime(double seconds) {
    double alongGravity = 0;
    double totalImpulse = 0;
    for (const ClusterBody& before : clusterBodies_) {
        const SolverBody& body = (*bodies_)[before.body];
        const Vec impulse = (body.velocity - before.velocity) * body.mass;
        alongGravity += impulse.dot(context_.gravity) * body.design->gravityScale;
        totalImpulse += impulse.length();
    }
    if (std::abs(alongGravity) > tuning::kMaxVerticalShare * totalImpulse * context_.gravity.length() ||
        std::ranges::any_of(islands_, &JointIsland::hasSprings))
        return;
    for (const ClusterBody& before : clusterBodies_) {
        SolverBody& body = (*bodies_)[before.body];
        body.positionOffset += (before.velocity - body.velocity) * seconds;
        body.angleOffset += (before.angularVelocity - body.angularVelocity) * seconds;
    }
}

bool Impacts::finishCluster() {
    for (const ClusterContact& entry : std::as_const(clusterContacts_)) {
        Contact& contact = (*contacts_)[entry.contact];
        isContactInCluster_[entry.contact] = false;
        if (recorder)
            contact.record(*recorder, *bodies_);
        for (int i = 0; i < contact.count; ++i) {
            Contact::Point& point = contact.allPoints[i];
            contact.bounced |= entry.bias.velocity[i] > 0 && point.normal.impulse > 0;
            contact.arrivalImpulse += std::exchange(point.normal.impulse, 0);
            point.friction.impulse = 0;
        }
    }
    for (JointIsland* island : islands_)
        island->end(Stage::Impact, context_);
    bool anyDeflected = false;
    for (const ClusterBody& before : clusterBodies_) {
        SolverBody& body = (*bodies_)[before.body];
        isBodyInCluster_[before.body] = false;
        if (body.velocity == before.velocity && body.angularVelocity == before.angularVelocity)
            continue;
        const double velocityChange = (body.velocity - before.velocity).length();
        anyDeflected |= body.deflected |=
            !isLast_ && velocityChange * context_.dt > tuning::kDeflection * body.minExtent;
        for (const std::uint32_t contact : contactsOf(before.body))
            enqueue(contact);
    }
    clusterContacts_.clear();
    clusterBodies_.clear();
    islands_.clear();
    return anyDeflected;
}

} // namespace topple::solver
