#include "model/physics/common/force_field.h"

#include "model/scene/shape_geometry.h"

namespace topple::solver {

bool ForceField::begin(const Scene& scene, const std::set<QString>& keysDown) {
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
                                                           (force->key.isEmpty() || keysDown.contains(force->key)))) {
            carried.push_back(force.get());
        }
    }
    subjects_.clear();
    thrusts_.clear();
    attractors_.clear();
    if (carried.empty() && fluids_.empty())
        return false;

    gravity_ = Vec::of(scene.world.gravity);
    std::set<Slot> carriers;
    for (const Force* force : carried) {
        if (const auto slot = scene.bodies.slotOf(force->body))
            carriers.insert(*slot);
    }
    const bool reachesAll = !fluids_.empty() || std::ranges::count(carried, ForceType::Attractor, &Force::type) > 0;
    for (Slot slot = 0; slot < scene.bodies.slotCount(); ++slot) {
        const Body* body = reachesAll || carriers.contains(slot) ? scene.bodies.atSlot(slot) : nullptr;
        if (body && body->enabled && (body->type == BodyType::Dynamic || carriers.contains(slot)))
            subjects_.push_back({slot, body, reachesAll ? reachOf(*body) : 0});
    }
    for (const Force* force : carried) {
        const auto slot = scene.bodies.slotOf(force->body);
        (force->type == ForceType::Thrust ? thrusts_ : attractors_)
            .push_back({force, slot ? &*std::ranges::lower_bound(subjects_, *slot, {}, &Subject::slot) : nullptr});
    }
    return true;
}

void ForceField::act(double seconds) {
    const bool pullsMove =
        std::ranges::any_of(attractors_, [](const Source& source) { return source.carrier && source.carrier->awake; });
    for (Subject& subject : subjects_) {
        subject.force = subject.pull = subject.buoyancy = {};
        subject.torque = 0;
        subject.mustWake = false;
    }
    for (const auto& [thrust, carrier] : thrusts_) {
        const Vec push = Vec::of(thrust->force);
        carrier->pushAt(carrier->armTo(thrust->anchor), thrust->turnsWithBody ? carrier->turn * push : push);
        carrier->torque += thrust->torque;
        carrier->mustWake |= push != Vec{} || thrust->torque != 0;
    }
    for (Subject& subject : subjects_) {
        subject.thrust = subject.force;
        subject.mustWake |= pullsMove && !subject.awake && subject.mass > 0;
        subject.awake |= subject.mustWake;
    }
    for (const Source& attractor : attractors_)
        attract(attractor);
    for (Fluid& fluid : fluids_) {
        for (Subject& subject : subjects_) {
            if (subject.awake && subject.mass > 0)
                fluid.act(subject, gravity_, seconds);
        }
    }
}

void ForceField::attract(const Source& attractor) {
    const auto& [force, carrier] = attractor;
    const Vec arm = carrier ? carrier->armTo(force->anchor) : Vec::of(force->anchor);
    const Vec place = carrier ? carrier->center + arm : arm;
    Vec reaction;
    for (Subject& subject : subjects_) {
        if (!subject.awake || subject.mass == 0 || &subject == carrier)
            continue;
        // Within the body, the pull fades to nothing in place of growing without end.
        const Vec way = place - subject.center;
        const double distance = std::max({way.length(), subject.reach / 2, 1e-3});
        const Vec pull = way * (force->strength * subject.mass / (distance * distance * distance));
        subject.force += pull;
        subject.pull += pull;
        reaction -= pull;
    }
    if (carrier && carrier->mass > 0) {
        carrier->pushAt(arm, reaction);
        carrier->pull += reaction;
    }
}

void ForceField::enterIn(ForceLedger& ledger, double seconds) const {
    for (const Subject& subject : subjects_) {
        const Vec drag = subject.force - subject.thrust - subject.pull - subject.buoyancy;
        for (const auto& [cause, force] : {std::pair{Cause::Applied, subject.thrust},
                                           {Cause::Attraction, subject.pull},
                                           {Cause::Buoyancy, subject.buoyancy},
                                           {Cause::Drag, drag}})
            ledger.add(subject.body->id, {cause, force * seconds});
    }
}

bool stirsSleepers(const Patch& patch) {
    return std::ranges::any_of(ofKind<Force>(patch), [](const Change<Force>& change) {
        return !change.before || !change.after ||
               (change.after->type != ForceType::Thrust &&
                effectOfChange(*change.before, *change.after) != Effect::None);
    });
}

} // namespace topple::solver
