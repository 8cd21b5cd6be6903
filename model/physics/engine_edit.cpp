#include "model/physics/engine_edit.h"

#include <unordered_set>

namespace topple {
namespace {

/// The strongest effect among those of the changes to the body's own properties and to its shapes.
Effect effectOnBody(const Change<Body>& change) {
    if (!change.before || !change.after || change.before->shapes.size() != change.after->shapes.size())
        return Effect::Rebuild;
    Effect effect = effectOfChange(*change.before, *change.after);
    for (std::size_t i = 0; i < change.after->shapes.size(); ++i)
        effect = std::max(effect, effectOfChange(change.before->shapes[i], change.after->shapes[i]));
    return effect;
}

Effect effectOnJoint(const Change<Joint>& change) {
    return change.before && change.after ? effectOfChange(*change.before, *change.after) : Effect::Rebuild;
}

/// Whether the patch changes a force or a friction that sleeping bodies may feel.
bool wakesSleepers(const Patch& patch) {
    return !ofKind<Pair>(patch).empty() || std::ranges::any_of(ofKind<Force>(patch), [](const Change<Force>& change) {
        return !change.before || !change.after ||
               (change.after->type != ForceType::Thrust &&
                effectOfChange(*change.before, *change.after) != Effect::None);
    });
}

/// Returns the bodies whose poses it has changed.
std::unordered_set<BodyId> applyMotions(Backend& backend, BackendEdit& target, const Edit& edit) {
    const Scene& scene = backend.shared().scene;
    std::unordered_set<BodyId> placed;
    for (const auto& [id, motion] : edit.motions) {
        const Body* body = scene.bodies.find(id);
        if (!body || !body->moves())
            continue;
        const Slot slot = *scene.bodies.slotOf(id);
        const Motion before = backend.motionOf(slot);
        const Motion after = possibleMotion(*body, scene.world, motion.appliedTo(before));
        target.setMotion(slot, after);
        if (after.pose() != before.pose())
            placed.insert(id);
    }
    return placed;
}

/// Two wheels that were both put in place mesh as they stand. Otherwise their gear would whirl them back into phase.
void rephaseGears(const Scene& scene, BackendEdit& target, const std::unordered_set<BodyId>& placed) {
    for (Slot slot = 0; placed.size() > 1 && slot < scene.joints.slotCount(); ++slot) {
        if (const Joint* joint = scene.joints.atSlot(slot); joint && joint->type == JointType::Gear) {
            if (const auto [a, b] = scene.bodiesOf(*joint); placed.contains(a) && placed.contains(b))
                target.rephaseGear(slot);
        }
    }
}

} // namespace

void applyEdit(Backend& backend, const Edit& edit, InterruptedContacts& interrupted) {
    Scene& scene = backend.shared().scene;
    const Patch patch = patchBetween(scene, edit.design);
    std::set<BodyId> rebuilt;
    for (const Change<Body>& change : patch.bodies) {
        if (change.before && effectOnBody(change) == Effect::Rebuild)
            rebuilt.insert(change.id());
    }
    if (!rebuilt.empty())
        interrupted.add(backend.touchesOf(rebuilt));

    const Scene old = std::exchange(scene, edit.design);
    const std::unique_ptr<BackendEdit> target = backend.beginEdit();
    for (const Change<Joint>& change : patch.joints)
        target->changeJoint(change, effectOnJoint(change));
    for (const Change<Body>& change : patch.bodies)
        target->changeBody(change, effectOnBody(change));
    target->commit();

    for (const GrabLine& grab : backend.grabs()) {
        if (!isPushable(scene.bodies.find(grab.body)))
            backend.release(grab.hand);
    }
    if (effectOfChange(old.world, scene.world) != Effect::None || wakesSleepers(patch))
        target->wakeAll();
    if (!ofKind<Force>(patch).empty()) // A thrust wakes its body in the next step.
        backend.endRest();
    rephaseGears(scene, *target, applyMotions(backend, *target, edit));
    target->finish();
}

} // namespace topple
