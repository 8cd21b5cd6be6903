#include "model/physics/solver/edits.h"

#include "model/physics/common/force_field.h"
#include "model/scene/structure.h"

namespace topple::solver {
namespace {

/// Wakes the body, and what rests on it or lies in its way.
void wakeAround(LiveScene& live, MoverIndex index) {
    // The sweeps of all that sleeps are bare, as they would be after a restore. So this one's must be too.
    live.neighbours.place(live.movers[index]);
    for (const MoverIndex other : live.neighbours.around(live.movers[index])) {
        if (!live.movers[other].awake)
            live.wake(other);
    }
    live.wake(index);
}

bool canBeHeld(const Mover& mover) {
    return mover.isDynamic() && mover.enabled;
}

class SceneEdit {
public:
    explicit SceneEdit(LiveScene& live) : live_(live) {}

    void apply(const Edit& edit) {
        const Scene old = std::exchange(live_.scene, edit.design);
        const Patch patch = patchBetween(old, live_.scene);
        live_.moverAtSlot.resize(std::max<std::size_t>(live_.moverAtSlot.size(), live_.scene.bodies.slotCount()));
        applyToBodies(patch.bodies);
        for (const Change<Joint>& change : patch.joints)
            applyToJoint(change);
        if (effectOfChange(old.world, live_.scene.world) != Effect::None || stirsSleepers(patch)) {
            live_.links.invalidate();
            for (MoverIndex index = 0; index < live_.movers.size(); ++index)
                live_.wake(index);
        }
        live_.isStirred |= !ofKind<Force>(patch).empty();
        for (const MotionEdit& motion : edit.motions)
            applyMotion(motion);
        if (!disturbed_.empty() || !rebuiltJoints_.empty() || placed_.size() > 1)
            followWithLinks();
    }

private:
    void applyToBodies(const Changes<Body>& changes) {
        bool anyGone = false;
        for (const Change<Body>& change : changes) {
            if (change.before && change.after) {
                update(change);
            } else if (change.before) {
                disturb(live_.moverAtSlot[change.slot]);
                live_.removeBody(change.slot);
            }
            anyGone |= change.before && (!change.after || !change.after->enabled || change.after->shapes.empty());
        }
        if (anyGone) // Before their movers serve others.
            live_.contacts.dropOrphans(live_.movers);
        for (const Change<Body>& change : changes) {
            if (change.before)
                continue;
            const MoverIndex index = live_.addBody(change.slot);
            live_.setMotion(index, change.after->start);
            live_.takeHulls(index);
            if (!change.after->moves())
                wakeAround(live_, index);
        }
    }

    void disturb(MoverIndex index) {
        wakeAround(live_, index);
        if (!live_.links.joints.empty() || !live_.links.hands.empty())
            disturbed_.insert(live_.movers[index].body->id);
    }

    void update(const Change<Body>& change) {
        const MoverIndex index = live_.moverAtSlot[change.slot];
        Mover& mover = live_.movers[index];
        const bool isPlaced =
            !change.after->moves() && (change.before->moves() || change.before->start != change.after->start);
        const bool matters = isPlaced || effectOnBody(change) != Effect::None;
        if (matters)
            disturb(index);
        live_.bodyCounts.count(*mover.body, -1);
        live_.bodyCounts.count(*(mover.body = change.after));
        if (matters)
            live_.takeMass(index);
        if (isPlaced)
            live_.setMotion(index, change.after->start);
        live_.takeHulls(index);
        if (matters) {
            wakeAround(live_, index);
            live_.isStirred = true;
        }
    }

    void applyToJoint(const Change<Joint>& change) {
        const Effect effect =
            change.before && change.after ? effectOfChange(*change.before, *change.after) : Effect::Rebuild;
        live_.links.invalidate();
        for (const auto& joint : {change.before, change.after}) {
            if (joint && effect != Effect::None)
                wakeEndsOf(*joint);
        }
        if (effect == Effect::Rebuild)
            rebuiltJoints_.insert(change.id());
        if (!change.after) {
            live_.links.joints.erase(change.id());
            return;
        }
        Link& link = live_.links.joints[change.id()];
        link.joint = change.after;
        if (effect != Effect::None)
            link.forces = {};
    }

    void wakeEndsOf(const Joint& joint) {
        for (const Joint* own :
             {&joint, live_.scene.joints.find(joint.joint1), live_.scene.joints.find(joint.joint2)}) {
            if (own && own->type != JointType::Gear && (own == &joint || joint.type == JointType::Gear)) {
                live_.wake(live_.moverOf(own->bodyA));
                live_.wake(live_.moverOf(own->bodyB));
            }
        }
        live_.isStirred = true;
    }

    void applyMotion(const MotionEdit& edit) {
        const MoverIndex index = live_.moverOf(edit.id);
        Mover& mover = live_.movers[index];
        if (mover.type == BodyType::Static)
            return;
        const Motion before = live_.motionOf(index);
        const Motion after = possibleMotion(*mover.body, live_.scene.world, edit.motion.appliedTo(before));
        if (after.awake)
            wakeAround(live_, index);
        // What is not changed keeps its precision.
        const auto newer = [](double precise, float was, float is) { return is == was ? precise : double(is); };
        if (after.pose() != before.pose()) {
            const Vec origin = mover.origin();
            mover.place({newer(origin.x, before.position.x, after.position.x),
                         newer(origin.y, before.position.y, after.position.y)},
                        newer(mover.angle, before.angle, after.angle));
            placed_.insert(edit.id);
        }
        mover.velocity = {newer(mover.velocity.x, before.linearVelocity.x, after.linearVelocity.x),
                          newer(mover.velocity.y, before.linearVelocity.y, after.linearVelocity.y)};
        mover.spin = newer(mover.spin, before.angularVelocity, after.angularVelocity);
        mover.restartRest();
        if (after.awake) {
            live_.neighbours.place(mover);
        } else {
            live_.putToSleep(index);
            live_.isStirred = true;
        }
    }

    /// Lets go of what can no longer be held, and wakes what hangs from a body that has changed.
    void followWithLinks() {
        if (std::erase_if(live_.links.hands, [&](const auto& entry) {
                return !canBeHeld(live_.movers[live_.moverOf(entry.second.hand.body)]);
            }))
            live_.links.invalidate();
        for (const auto& [hand, link] : live_.links.hands) {
            if (disturbed_.contains(link.hand.body))
                live_.links.invalidate();
        }
        for (auto& [id, link] : live_.links.joints) {
            const Joint& joint = *link.joint;
            if (joint.type == JointType::Gear && losesPhase(joint))
                link.phase.reset();
            if (joint.type != JointType::Gear &&
                (disturbed_.contains(joint.bodyA) || disturbed_.contains(joint.bodyB))) {
                live_.links.invalidate();
                wakeEndsOf(joint);
            }
        }
    }

    /// Wheels that were both put in place mesh as they stand, where their gear would whirl them back into phase.
    bool losesPhase(const Joint& gear) const {
        const auto [a, b] = live_.scene.bodiesOf(gear);
        return rebuiltJoints_.contains(gear.id) || rebuiltJoints_.contains(gear.joint1) ||
               rebuiltJoints_.contains(gear.joint2) || (placed_.contains(a) && placed_.contains(b)) ||
               !whyGearIsIdle(live_.scene, gear).isEmpty();
    }

    LiveScene& live_;
    std::unordered_set<BodyId> disturbed_;
    std::unordered_set<BodyId> placed_;
    std::unordered_set<JointId> rebuiltJoints_;
};

void release(LiveScene& live, std::uint32_t hand) {
    if (const auto held = live.links.hands.extract(hand)) {
        live.wake(live.moverOf(held.mapped().hand.body));
        live.links.invalidate();
    }
}

void grab(LiveScene& live, const Grab& grab) {
    release(live, grab.hand);
    const MoverIndex index = live.moverOf(grab.body);
    const Mover& mover = live.movers[index];
    if (!canBeHeld(mover))
        return;
    std::vector<BodyId> assembly = assemblyOf(live.scene, std::array{grab.body});
    std::ranges::sort(assembly);
    double load = 0;
    for (const BodyId id : assembly)
        load += live.movers[live.moverOf(id)].mass;
    live.links.hands[grab.hand].hand = {grab.body, grab.anchor, (mover.center + mover.armTo(grab.anchor)).rounded(),
                                        float(std::min(load, Grip::kMaxLoad * mover.mass))};
    live.links.invalidate();
    live.wake(index);
}

} // namespace

void applyEdit(LiveScene& live, const Edit& edit) {
    SceneEdit(live).apply(edit);
}

void applyInput(LiveScene& live, const Input& input) {
    if (const auto* grabbing = std::get_if<Grab>(&input)) {
        grab(live, *grabbing);
    } else if (const auto* drag = std::get_if<Drag>(&input)) {
        if (const auto held = live.links.hands.find(drag->hand); held != live.links.hands.end()) {
            held->second.hand.target = drag->target;
            live.wake(live.moverOf(held->second.hand.body));
        }
    } else if (const auto* releasing = std::get_if<Release>(&input)) {
        release(live, releasing->hand);
    } else {
        for (const BodyId id : live.links.setKey(std::get<KeyChange>(input)))
            live.wake(live.moverOf(id));
        live.isStirred = true; // It may switch a thrust on.
    }
}

} // namespace topple::solver
