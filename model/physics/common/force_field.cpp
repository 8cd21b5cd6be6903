// Thrusts are constant forces. An attractor of strength S pulls a body of mass m at the offset d with F = S m d / |d|³,
// and its carrier feels the reaction. Fluids are in fluid.cpp.

#include "model/physics/common/force_field.h"

#include "model/physics/common/tuning.h"
#include "model/scene/items/shape_geometry.h"

namespace topple::solver {
namespace {

ForceTarget* targetAt(std::span<ForceTarget> targets, std::optional<Slot> slot) {
    const auto found = slot ? std::ranges::lower_bound(targets, *slot, {}, &ForceTarget::slot) : targets.end();
    return found != targets.end() && found->slot == slot ? &*found : nullptr;
}

void attract(const Force* force, ForceTarget* carrier, std::span<ForceTarget> targets) {
    const Vec arm = carrier ? carrier->armTo(force->anchor) : Vec::of(force->anchor);
    const Vec place = carrier ? carrier->center + arm : arm;
    Vec reaction;
    for (ForceTarget& target : targets) {
        if (!target.awake || target.mass == 0 || &target == carrier)
            continue;
        // Within the body, the pull fades to nothing in place of growing without end.
        const Vec way = place - target.center;
        const double distance =
            std::max({way.length(), target.maxExtent * tuning::kAttractorCore, tuning::kMinAttractorCore});
        const Vec attraction = way * (force->strength * target.mass / (distance * distance * distance));
        target.force += attraction;
        target.attraction += attraction;
        reaction -= attraction;
    }
    if (carrier && carrier->mass > 0) {
        carrier->applyForceAt(arm, reaction);
        carrier->attraction += reaction;
    }
}

} // namespace

bool ForceField::begin(const Scene& scene, const std::set<std::string>& keysDown, std::span<const Push> pushes) {
    const Table<Force>& forces = ofKind<Force>(scene);
    std::vector<Fluid> known = std::exchange(fluids_, {});
    std::vector<const Force*> carried;
    for (Slot slot = 0; slot < forces.slotCount(); ++slot) {
        const std::shared_ptr<const Force>& force = forces.sharedAt(slot);
        const Body* carrier = force ? scene.bodies.find(force->body) : nullptr;
        if (!force || !force->enabled || (carrier && !carrier->enabled))
            continue;
        if (force->type == ForceType::Fluid) {
            const bool isKnown = fluids_.size() < known.size() && known[fluids_.size()].design() == force;
            fluids_.push_back(isKnown ? std::move(known[fluids_.size()]) : Fluid(force));
        } else if (force->type == ForceType::Attractor || (carrier && carrier->type == BodyType::Dynamic &&
                                                           (force->key.empty() || keysDown.contains(force->key)))) {
            carried.push_back(force.get());
        }
    }
    targets_.clear();
    thrusts_.clear();
    attractors_.clear();
    attractorCarriers_.clear();
    addingMass_.clear();
    for (const Push& push : pushes) {
        if (push.addedMass > 0 || push.addedInertia > 0)
            addingMass_[*scene.bodies.slotOf(push.body)] = push;
    }
    if (carried.empty() && !hasFluids())
        return false;

    gravity_ = Vec::of(scene.world.gravity);
    std::set<Slot> carriers;
    for (const auto& [slot, push] : addingMass_)
        carriers.insert(slot);
    for (const Force* force : carried) {
        if (const auto slot = scene.bodies.slotOf(force->body))
            carriers.insert(*slot);
    }
    const bool reachesAll = !fluids_.empty() || std::ranges::count(carried, ForceType::Attractor, &Force::type) > 0;
    for (Slot slot = 0; slot < scene.bodies.slotCount(); ++slot) {
        const Body* body = reachesAll || carriers.contains(slot) ? scene.bodies.atSlot(slot) : nullptr;
        if (body && body->enabled && (body->type == BodyType::Dynamic || carriers.contains(slot)))
            targets_.push_back({slot, body, reachesAll ? reachOf(*body) : 0});
    }
    for (const Force* force : carried) {
        const auto slot = scene.bodies.slotOf(force->body);
        (force->type == ForceType::Thrust ? thrusts_ : attractors_).push_back({force, slot});
        if (slot && force->type == ForceType::Attractor)
            attractorCarriers_.push_back(*slot);
    }
    return true;
}

void ForceField::applySources(std::span<ForceTarget> targets) const {
    const bool attractorsMove =
        std::ranges::any_of(attractorCarriers_, [&](Slot slot) { return targetAt(targets, slot)->awake; });
    std::ranges::for_each(targets, &ForceTarget::clearForces);
    for (const auto& [thrust, slot] : thrusts_) {
        ForceTarget* carrier = targetAt(targets, slot);
        if (!carrier)
            continue;
        const Vec push = Vec::of(thrust->force);
        carrier->applyForceAt(carrier->armTo(thrust->anchor), thrust->turnsWithBody ? carrier->rotation * push : push);
        carrier->torque += thrust->torque;
        carrier->mustWake |= push != Vec{} || thrust->torque != 0;
    }
    for (ForceTarget& target : targets) {
        target.thrust = target.force;
        target.mustWake |= attractorsMove && !target.awake && target.mass > 0;
        target.awake |= target.mustWake;
    }
    for (const auto& [attractor, slot] : attractors_)
        attract(attractor, targetAt(targets, slot), targets);
}

void ForceField::applyFluids(std::span<ForceTarget> targets, double seconds) const {
    for (ForceTarget& target : addingMass_.empty() ? std::span<ForceTarget>() : targets) {
        if (const auto push = addingMass_.find(target.slot); push != addingMass_.end()) {
            target.addedMass += push->second.addedMass;
            target.addedInertia += push->second.addedInertia;
        }
    }
    for (const Fluid& fluid : fluids_) {
        for (ForceTarget& target : targets) {
            if (target.awake && target.mass > 0)
                fluid.act(target, gravity_, seconds);
        }
    }
}

void ForceField::record(std::span<const ForceTarget> targets, ImpulseRecorder& recorder, double seconds) {
    for (const ForceTarget& target : targets) {
        const Vec drag = target.force - target.thrust - target.attraction - target.buoyancy;
        for (const auto& [cause, force] : {std::pair{Cause::Applied, target.thrust},
                                           {Cause::Attraction, target.attraction},
                                           {Cause::Buoyancy, target.buoyancy},
                                           {Cause::Drag, drag}})
            recorder.add(target.design->id, {cause, force * seconds});
    }
}

} // namespace topple::solver
