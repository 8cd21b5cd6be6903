// A sub-step of length h is velocity Verlet, with the constraints solved after each half, much as in RATTLE (Andersen,
// 1983). Impacts are resolved first. Then, with the external forces F and the constraint impulses λ:
//
//   v ← v + M⁻¹ (F h/2 + J(x)ᵀ λ₁)   first half: λ₁ steers the bodies to where the constraints hold
//   x ← x + v h
//   v ← v + M⁻¹ (F h/2 + J(x)ᵀ λ₂)   second half: λ₂ makes the velocities obey the constraints
//
// This is exact for a projectile, and loses no energy on a rod or a curve. Each half has one sweep over the contacts
// and then solves the joint islands. Accuracy comes from many short sub-steps, not from iterations (Macklin and others,
// "Small Steps in Physics Simulation", 2019).

#include "model/physics/solver/islands/sub_step.h"

#include "model/physics/solver/islands/position_solve.h"

#include <mutex>

namespace topple::solver {
namespace {

constexpr std::size_t kBodyGrain = 8 * tuning::kBodyTaskSize;

/// e^-x to second order. Unlike the series, it stays between 0 and 1.
double decayOver(double x) {
    return 1 / (1 + x + x * x / 2);
}

/// Turns a body on. For a small angle the series is exact to rounding, and far quicker than a sine and a cosine.
void turn(SolverBody& body, double angle) {
    const double squared = angle * angle;
    if (squared > 0.0025)
        return body.moveBy({}, angle);
    const Vec step{1 - squared * (1.0 / 2 - squared * (1.0 / 24 - squared * (1.0 / 720))),
                   angle * (1 - squared * (1.0 / 6 - squared * (1.0 / 120 - squared * (1.0 / 5040))))};
    const Vec turned = body.rotation * step;
    body.rotation = {turned.x, turned.y};
    body.angle += angle;
}

} // namespace

template <class Visit>
void SubStepper::forEachJointIsland(const Visit& visit) {
    forEachIndex(group.joints.size(), jointGrain_, [&](std::size_t i) { visit(*group.joints[i]); });
}

void SubStepper::run(const StepScope& scope, std::span<const Island* const> islands,
                     const std::function<bool()>& isStopped) {
    group.load(scope, islands);
    hits.clear();
    recorder =
        scope.input.options.recorder ? std::optional(scope.input.options.recorder->withoutEntries()) : std::nullopt;
    impacts_.recorder = recorder ? &*recorder : nullptr;
    std::size_t rows = 1;
    for (const JointIsland* island : group.joints)
        rows += island->rowCount();
    jointGrain_ = 1 + tuning::kRowTaskSize * group.joints.size() / rows;
    dampings_.resize(group.dynamicCount());
    forEachIndex(dampings_.size(), kBodyGrain, [this, half = group.context.dt / 2](std::size_t local) {
        const Body& design = *group.bodies[local].design;
        dampings_[local] = {decayOver(half * design.linearDamping), decayOver(half * design.angularDamping)};
    });
    forces_.begin();
    deflections.begin();
    group.contacts.begin();

    while (group.subStep < group.subSteps) {
        if (group.subStep > 0 && isStopped())
            return;
        forces_.beforeSubStep();
        for (std::uint32_t index = 0; group.context.rules && group.subStep > 0 && index < group.contacts.size();
             ++index)
            group.contacts[index].chooseFriction();
        resolveImpacts();
        solveVelocities(Stage::FirstHalf);
        if (!integratePositions())
            return;
        forces_.afterMove();
        solveVelocities(Stage::SecondHalf);
        if (scope.input.options.logsContacts)
            logHits();
        impacts_.clear();
    }
    for (JointIsland* island : group.joints)
        island->endStep();
    solvePositions(group);
}

void SubStepper::resolveImpacts() {
    impacts_.clear();
    candidates_.clear();
    group.contacts.listImpacts(candidates_);
    for (int pass = 0; !candidates_.empty(); ++pass) {
        impacts_.resolve(candidates_, pass == tuning::kMaxRicochets);
        if (pass == tuning::kMaxRicochets)
            return;
        // A body that has left its path needs new contacts. One that has turned sharply also needs its old ones anew.
        candidates_.clear();
        deflected_.clear();
        for (Impacts::Struck& struck : impacts_.struck) {
            const bool hasTurned = impacts_.hasTurnedSharply(struck);
            if (std::exchange(struck.speedChange, 0) > 0 && deflections.isOffPath(struck.body) &&
                isBounded(group.bodies[struck.body]))
                deflected_.push_back(struck.body);
            if (!hasTurned)
                continue;
            group.contacts.forEachOf(struck.body, [this](std::uint32_t index, const ContactConstraint& contact) {
                if (!contact.joint)
                    candidates_.push_back(index);
            });
        }
        std::ranges::sort(candidates_);
        candidates_.erase(std::ranges::unique(candidates_).begin(), candidates_.end());
        for (const std::uint32_t index : candidates_) {
            ContactLane contact = group.contacts[index];
            contact.warmStart(-1);
            contact.collide();
            contact.warmStart(1);
        }
        std::ranges::sort(deflected_);
        deflections.pairAgain(deflected_, candidates_);
    }
}

void SubStepper::solveVelocities(Stage stage) {
    forEachRange(group.dynamicCount(), kBodyGrain,
                 [&, half = group.context.dt / 2](std::size_t begin, std::size_t end) {
                     for (std::size_t local = begin; local < end; ++local) {
                         SolverBody& body = group.bodies[local];
                         const auto [linear, angular] = dampings_[local];
                         const Vec gain = (body.force + body.contactForce) * (half * body.invMass);
                         const double spin = (body.torque + body.contactTorque) * (half * body.invInertia);
                         body.velocity = stage == Stage::FirstHalf ? body.velocity * linear + gain
                                                                   : (body.velocity + gain) * linear;
                         body.angularVelocity = stage == Stage::FirstHalf ? body.angularVelocity * angular + spin
                                                                          : (body.angularVelocity + spin) * angular;
                     }
                 });
    forEachJointIsland([stage](JointIsland& island) { island.begin(stage); });
    group.contacts.solve(stage);
    forEachJointIsland([stage](JointIsland& island) {
        island.solve();
        island.end(stage);
    });
    if (recorder)
        recordImpulses();
}

bool SubStepper::integratePositions() {
    for (const Impacts::Struck& struck : impacts_.struck)
        group.bodies[struck.body].moveBy(struck.positionOffset, struck.angleOffset);
    group.passSubStep();
    const bool goesOn = group.subStep < group.subSteps;
    std::mutex mutex;
    deflected_.clear();
    forEachRange(group.dynamicCount(), kBodyGrain, [&, dt = group.context.dt](std::size_t begin, std::size_t end) {
        for (std::size_t local = begin; local < end; ++local) {
            SolverBody& body = group.bodies[local];
            body.center += body.velocity * dt;
            turn(body, body.angularVelocity * dt);
            body.lastContactForce = std::exchange(body.contactForce, {});
            body.contactTorque = 0;
            if (goesOn && deflections.isOffPath(BodyIndex(local))) {
                const std::scoped_lock lock(mutex);
                deflected_.push_back(BodyIndex(local));
            }
        }
    });
    if (!std::ranges::all_of(deflected_, [this](BodyIndex local) { return isBounded(group.bodies[local]); }))
        return false;
    std::ranges::sort(deflected_);
    forEachJointIsland([](JointIsland& island) { island.follow(); });
    deflections.pairAgain(deflected_, candidates_);
    group.contacts.update();
    return true;
}

void SubStepper::recordImpulses() {
    forces_.record(*recorder);
    for (std::uint32_t index = 0; index < group.contacts.size(); ++index) {
        const ContactLane contact = group.contacts[index];
        for (int i = 0; i < contact.constraint.count && !contact.constraint.joint; ++i)
            recorder->addContact(contact.a().design->id, contact.b().design->id, contact.point(i).normal,
                                 contact.batch.points[i].impulse[contact.lane],
                                 contact.batch.points[i].frictionImpulse[contact.lane], contact.point(i).armA(),
                                 contact.point(i).armB());
    }
}

void SubStepper::logHits() {
    const double share = 1.0 / group.subSteps;
    const double time = (group.subStep - 1) * share;
    const auto keyOf = [](const ContactLane& contact) {
        return keyOfBodies(contact.a().design->id, contact.b().design->id);
    };
    for (const auto& [index, impulse, partingSpeed] : impacts_.records) {
        const ContactLane contact = group.contacts[index];
        const double partingTime =
            partingSpeed > 0 ? slopFor(contact.constraint.minExtent) / partingSpeed / group.world().stepSeconds()
                             : kInfinity;
        hits.push_back({keyOf(contact), time, impulse, time + partingTime});
    }
    // What the sweeps stop is a hit too, the first time. So is the rest of an inelastic impact, which has only slowed
    // its points to land as the sub-step ends. The sub-step that stops them may belong to the next step.
    for (std::uint32_t index = 0; index < group.contacts.size(); ++index) {
        const ContactLane contact = group.contacts[index];
        if (ContactConstraint& constraint = contact.constraint;
            !constraint.touched && !constraint.joint && !constraint.isLogged) {
            const double impulse =
                contact.batch.impulseSum[contact.lane] + (constraint.hasHadImpact ? contact.impulseToStop() : 0);
            constraint.isLogged = impulse > 0;
            if (constraint.isLogged)
                hits.push_back({keyOf(contact), time, impulse});
        }
    }
}

} // namespace topple::solver
