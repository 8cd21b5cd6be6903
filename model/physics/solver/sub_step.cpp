// A sub-step of length h is velocity Verlet, with the constraints solved after each half, much as in RATTLE (Andersen,
// 1983). Impacts are resolved first. Then, with the external forces F and the constraint impulses λ:
//
//   v ← v + M⁻¹ (F h/2 + Jᵀ λ₁)   first half: λ₁ steers the bodies to where the constraints hold
//   x ← x + v h
//   v ← v + M⁻¹ (F h/2 + Jᵀ λ₂)   second half: λ₂ makes the velocities obey the constraints
//
// This is exact for a projectile, and loses no energy on a rod. Each half has one sweep over the contacts and then
// solves the joint islands. Accuracy comes from many short sub-steps, not from iterations (Macklin and others, "Small
// Steps in Physics Simulation", 2019).

#include "model/physics/solver/sub_step.h"

#include "model/core/assertion.h"
#include "model/physics/common/tuning.h"
#include "model/physics/solver/sleep.h"

namespace topple::solver {

void SubStepper::begin(const StepContext& context, const StepInput& input) {
    if (field_ || !pushes_.empty()) {
        for (SolverBody& body : world_.bodies) {
            body.force = {};
            body.torque = body.addedMass = body.addedInertia = 0;
            body.invertMass();
        }
    }
    pushes_ = input.options.pushes;
    impacts_.recorder = recorder_ = input.options.recorder;
    field_ = input.forces;
    findForces(context, true);
}

void SubStepper::findForces(const StepContext& context, bool wakes) {
    if (field_) {
        for (ForceTarget& target : field_->targets()) {
            const SolverBody& body = world_.bodies[world_.indexAtSlot[target.slot]];
            std::tie(target.center, target.rotation, target.localCenter, target.velocity, target.angularVelocity,
                     target.mass, target.inertia, target.awake) =
                std::tie(body.center, body.rotation, body.localCenter, body.velocity, body.angularVelocity, body.mass,
                         body.inertia, body.awake);
        }
        field_->act(context.dt);
        for (const Push& push : pushes_) {
            world_.bodies[world_.indexOf(push.body)].force = {};
            world_.bodies[world_.indexOf(push.body)].torque = 0;
        }
        for (const ForceTarget& target : field_->targets()) {
            const BodyIndex index = world_.indexAtSlot[target.slot];
            world_.bodies[index].force = target.force;
            world_.bodies[index].torque = target.torque;
            world_.bodies[index].addedMass = target.addedMass;
            world_.bodies[index].addedInertia = target.addedInertia;
            if (wakes || !world_.bodies[index].hasJoints) // A joint island has been factored with the old mass.
                world_.bodies[index].invertMass();
            if (wakes && target.mustWake)
                world_.wake(index);
        }
    }
    for (const Push& push : pushes_) {
        if (const BodyIndex index = world_.indexOf(push.body); world_.bodies[index].isDynamic()) {
            world_.bodies[index].force += Vec::of(push.force);
            world_.bodies[index].torque += push.torque;
            if (wakes)
                world_.wake(index);
        }
    }
}

std::optional<Halt> SubStepper::take(const StepContext& context, std::vector<ContactEvent>* events) {
    prepare(context);
    if (auto halt = findContacts(context, ContactList::Scope::All))
        return halt;
    for (int i = 0; impacts_.resolve(world_.contacts.active, world_.bodies, world_.jointGraph, context,
                                     i == tuning::kMaxRicochets);
         ++i) {
        if (auto halt = findContacts(context, ContactList::Scope::Deflected))
            return halt;
        for (const BodyIndex index : world_.active)
            world_.bodies[index].deflected = false;
    }
    solveVelocities(Stage::FirstHalf, context);
    integratePositions(context);
    if (field_)
        findForces(context, false);
    solveVelocities(Stage::SecondHalf, context);
    if (recorder_) {
        for (const Contact& contact : world_.contacts.active)
            contact.record(*recorder_, world_.bodies);
    }
    world_.contacts.finish(context, events);
    return runaways();
}

void SubStepper::prepare(const StepContext& context) {
    world_.updateJointGraph();
    if (world_.areIslandsStale)
        spreadWaking(world_);
    islands_.clear();
    for (JointIsland& island : world_.jointGraph.islands()) {
        if (world_.bodies[island.dynamicBodies().front()].awake) {
            islands_.push_back(&island);
            island.buildRows(world_.bodies);
            island.addGeometricStiffness(context, world_.bodies);
        }
    }
}

std::optional<Halt> SubStepper::findContacts(const StepContext& context, ContactList::Scope scope) {
    // Bodies that wake may meet further sleeping ones.
    for (int wakings = 0;; ++wakings) {
        for (const BodyIndex index : world_.active) {
            if (const SolverBody& body = world_.bodies[index]; scope == ContactList::Scope::All || body.deflected)
                world_.broadPhase.synchronize(body, context);
        }
        if (const auto crowd = world_.broadPhase.updatePairs(world_.bodies))
            return haltForCrowdAround(*crowd);
        const auto [sleepers, crowd] =
            world_.contacts.find(world_.bodies, world_.broadPhase, world_.jointGraph.joinedPairs(), context, scope);
        if (crowd)
            return haltForCrowdAround(*crowd);
        if (sleepers.empty() || wakings == tuning::kMaxWakings)
            return std::nullopt;
        for (const BodyIndex sleeper : sleepers)
            world_.wake(sleeper);
        prepare(context);
        scope = ContactList::Scope::All;
    }
}

void SubStepper::solveVelocities(Stage stage, const StepContext& context) {
    SolverBodies& bodies = world_.bodies;
    const double half = context.dt / 2;
    if (recorder_ && field_)
        field_->record(*recorder_, half);
    for (const BodyIndex index : world_.active) {
        SolverBody& body = bodies[index];
        if (!body.isDynamic())
            continue;
        const Body& design = *body.design;
        body.applyImpulse(context.gravity * (half * design.gravityScale * body.mass) + body.force * half,
                          body.torque * half);
        if (design.linearDamping > 0)
            body.velocity = body.velocity * (1 / (1 + half * design.linearDamping));
        if (design.angularDamping > 0)
            body.angularVelocity /= 1 + half * design.angularDamping;
    }
    for (JointIsland* island : islands_)
        island->begin(stage, context, bodies);
    Contacts& contacts = world_.contacts.active;
    for (Contact& contact : contacts)
        contact.warmStart(context, bodies[contact.a], bodies[contact.b]);
    // The two halves sweep in opposite orders, as sweeps that all go one way set a large heap swaying.
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        Contact& contact = contacts[stage == Stage::FirstHalf ? i : contacts.size() - 1 - i];
        contact.solve(stage, context, bodies[contact.a], bodies[contact.b]);
    }
    for (JointIsland* island : islands_) {
        island->solve(bodies);
        island->end(stage, context);
    }
}

void SubStepper::integratePositions(const StepContext& context) {
    for (const BodyIndex index : world_.active) {
        SolverBody& body = world_.bodies[index];
        TOPPLE_ASSERT(body.isActive() && body.type != BodyType::Static);
        body.center += body.velocity * context.dt + std::exchange(body.positionOffset, {});
        if (const double turned = body.angularVelocity * context.dt + std::exchange(body.angleOffset, 0); turned != 0)
            body.rotation = Rotation::of(body.angle += turned);
    }
    for (JointIsland* island : islands_)
        island->buildRows(world_.bodies);
}

std::optional<Halt> SubStepper::runaways() const {
    std::vector<BodyId> ids;
    for (const BodyIndex index : world_.active) {
        const SolverBody& body = world_.bodies[index];
        if (!isBounded({body.center.rounded(), 0, body.velocity.rounded(), float(body.angularVelocity)}))
            ids.push_back(body.design->id);
    }
    if (ids.empty())
        return std::nullopt;
    std::ranges::sort(ids);
    return haltForRunaways(world_.scene, std::move(ids));
}

Halt SubStepper::haltForCrowdAround(BodyIndex middle) const {
    std::vector<BodyId> ids;
    for (const BodyIndex index : world_.broadPhase.bodiesNear(world_.bodies[middle]))
        ids.push_back(world_.bodies[index].design->id);
    return haltForCrowd(world_.scene, std::move(ids));
}

std::optional<Halt> SubStepper::crowding() {
    world_.updateJointGraph();
    std::optional<BodyIndex> crowd = world_.broadPhase.updatePairs(world_.bodies);
    if (!crowd)
        crowd =
            ContactList()
                .find(world_.bodies, world_.broadPhase, world_.jointGraph.joinedPairs(), {}, ContactList::Scope::All)
                .crowd;
    return crowd ? std::optional(haltForCrowdAround(*crowd)) : std::nullopt;
}

std::optional<Fault> SubStepper::fault(const StepContext& context) const {
    const SolverBodies& bodies = world_.bodies;
    for (const Contact& contact : world_.contacts.active) {
        for (const Contact::Point& point : contact.points()) {
            if (point.separation > -tuning::kSqueezeFault * contact.minExtent)
                continue;
            const SolverBody& a = bodies[contact.a];
            const SolverBody& b = bodies[contact.b];
            // Only a lasting load counts: not an impact, nor an overlap that is being undone.
            const double sunk = tuning::kSoftCfm / tuning::kBaumgarte * point.normal.invEffectiveMass *
                                point.normal.force * context.dt * context.dt / 2;
            if (sunk > tuning::kSqueezeFault * contact.minExtent &&
                (a.velocity - b.velocity).length() < contact.minExtent)
                return Fault{Fault::Kind::Squeezed, (a.invMass > b.invMass ? a : b).design->id};
        }
    }
    for (const JointIsland* island : islands_) {
        if (const auto body = island->stretched(context, bodies))
            return Fault{Fault::Kind::Stretched, bodies[*body].design->id};
    }
    return std::nullopt;
}

} // namespace topple::solver
