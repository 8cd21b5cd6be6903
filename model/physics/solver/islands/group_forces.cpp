// Thrusts and attractors are worked out at each pose. Fluids cost far more, so their force is held for several
// sub-steps. The mass that they add to a body is held with it.

#include "model/physics/solver/islands/group_forces.h"

namespace topple::solver {

Vec GroupForces::steadyForceOf(BodyIndex local) const {
    const SolverBody& body = group_.bodies[local];
    const SolverBody& original = group_.world().bodies[group_.worldIndices[local]];
    return original.force + group_.context.gravity * (body.design->gravityScale * original.mass);
}

void GroupForces::begin() {
    forEachIndex(group_.dynamicCount(), 8 * tuning::kBodyTaskSize,
                 [this](std::size_t local) { group_.bodies[local].force = steadyForceOf(BodyIndex(local)); });
    field_ = group_.scope().input.forces;
    locals_.clear();
    sourceTargets_.clear();
    fluidTargets_.clear();
    if (!field_)
        return;
    for (const Slot slot : field_->attractorCarriers())
        group_.localOf(group_.world().indexAtSlot[slot]);
    const auto targetOf = [this](BodyIndex local) { return group_.scope().forceTargets[group_.worldIndices[local]]; };
    for (BodyIndex local = 0; local < group_.bodies.size(); ++local) {
        if (targetOf(local))
            locals_.push_back(local);
    }
    std::ranges::sort(locals_, {}, targetOf);
    for (const BodyIndex local : locals_)
        sourceTargets_.push_back({targetOf(local)->slot, targetOf(local)->design, targetOf(local)->maxExtent});
    fluidTargets_ = sourceTargets_;
    afterMove();
}

void GroupForces::read(std::vector<ForceTarget>& targets) const {
    for (std::size_t i = 0; i < targets.size(); ++i) {
        readInto(targets[i], group_.bodies[locals_[i]]);
        if (const SolverBody& original = group_.world().bodies[group_.worldIndices[locals_[i]]]; targets[i].mass > 0)
            std::tie(targets[i].mass, targets[i].inertia) = std::tie(original.mass, original.inertia);
    }
}

void GroupForces::beforeSubStep() {
    const int period = std::max(1, int(std::lround(1 / (tuning::kFluidRate * group_.context.dt))));
    if (!field_ || !field_->hasFluids() || group_.subStep % period != 0)
        return;
    const double seconds = std::min(period, group_.subSteps - group_.subStep) * group_.context.dt;
    read(fluidTargets_);
    forEachRange(fluidTargets_.size(), tuning::kBodyTaskSize, [&](std::size_t begin, std::size_t end) {
        const std::span targets = std::span(fluidTargets_).subspan(begin, end - begin);
        std::ranges::for_each(targets, &ForceTarget::clearForces);
        field_->applyFluids(targets, seconds);
    });
    addUp();
    for (std::size_t i = 0; i < locals_.size(); ++i) {
        const ForceTarget& target = fluidTargets_[i];
        SolverBody& body = group_.bodies[locals_[i]];
        body.mass = target.mass + target.addedMass;
        body.inertia = target.inertia > 0 ? target.inertia + target.addedInertia : 0;
        body.resetInverseMasses();
    }
    for (JointIsland* island : group_.joints)
        island->takeMasses();
    group_.contacts.takeInertias();
}

void GroupForces::afterMove() {
    if (!field_ || !field_->hasSources())
        return;
    read(sourceTargets_);
    field_->applySources(sourceTargets_);
    addUp();
}

void GroupForces::addUp() {
    for (std::size_t i = 0; i < locals_.size(); ++i) {
        if (SolverBody& body = group_.bodies[locals_[i]]; body.isDynamic()) {
            body.force = steadyForceOf(locals_[i]) + sourceTargets_[i].force + fluidTargets_[i].force;
            body.torque = group_.world().bodies[group_.worldIndices[locals_[i]]].torque + sourceTargets_[i].torque +
                          fluidTargets_[i].torque;
        }
    }
}

void GroupForces::record(ImpulseRecorder& recorder) const {
    ForceField::record(sourceTargets_, recorder, group_.context.dt / 2);
    ForceField::record(fluidTargets_, recorder, group_.context.dt / 2);
}

} // namespace topple::solver
