// An edit changes bodies and joints in place, so they keep their contacts and warm-start data. It wakes what it
// touches, and marks the joint graph as stale if a joint may be affected.

#include "model/physics/solver/solver_edit.h"

#include "model/scene/structure.h"

#include <unordered_set>

namespace topple::solver {
namespace {

/// Wakes the body, and what rests on it or lies in its way.
void wakeAround(SolverWorld& world, BodyIndex index) {
    const SolverBody& body = world.bodies[index];
    std::vector<BodyIndex> near;
    for (const Hull& hull : world.records[index].hulls) {
        world.resting.query(hull.boxAt(body.center, body.rotation).grown(tuning::kMaxSlop),
                            [&](HullRef ref) { near.push_back(ref.body); });
    }
    for (const BodyIndex other : near)
        world.wake(other);
    world.wake(index);
}

class SolverEdit : public BackendEdit {
public:
    explicit SolverEdit(SolverWorld& world) : world_(world) {
        world_.indexAtSlot.resize(std::max<std::size_t>(world_.indexAtSlot.size(), world_.scene.bodies.slotCount()));
    }

    void changeJoint(const Change<Joint>& change, Effect effect) override {
        jointChanges_.emplace_back(&change, effect);
    }

    void changeBody(const Change<Body>& change, Effect effect) override {
        if (!change.before) {
            added_.push_back(&change);
            return;
        }
        if (change.after) {
            update(change, effect);
        } else {
            disturb(world_.indexAtSlot[change.slot]);
            world_.removeBody(change.slot);
        }
        if (!change.after || !change.after->enabled || change.after->shapes.empty() ||
            change.after->type != change.before->type)
            withoutContacts_.insert(change.id());
    }

    void commit() override {
        if (!withoutContacts_.empty()) // This must come before new bodies take over the indices.
            world_.dropContactsOf(withoutContacts_);
        for (const Change<Body>* change : added_) {
            const BodyIndex index = world_.addBody(change->slot);
            world_.setMotion(index, change->after->start);
            world_.updateHulls(index);
            if (!change->after->moves())
                wakeAround(world_, index);
        }
        for (const auto& [change, effect] : jointChanges_)
            applyToJoint(*change, effect);
    }

    void wakeAll() override {
        world_.jointGraph.invalidate();
        for (BodyIndex index = 0; index < world_.bodies.size(); ++index)
            world_.wake(index);
    }

    void setMotion(Slot slot, const Motion& after) override {
        const BodyIndex index = world_.indexAtSlot[slot];
        SolverBody& body = world_.bodies[index];
        const Motion before = world_.motionOf(index);
        if (after.awake)
            wakeAround(world_, index);
        // A value that the edit leaves alone keeps its double precision.
        const auto newer = [](double precise, float was, float is) { return is == was ? precise : double(is); };
        if (after.pose() != before.pose()) {
            const Vec origin = body.origin();
            body.place({newer(origin.x, before.position.x, after.position.x),
                        newer(origin.y, before.position.y, after.position.y)},
                       newer(body.angle, before.angle, after.angle));
        }
        body.velocity = {newer(body.velocity.x, before.linearVelocity.x, after.linearVelocity.x),
                         newer(body.velocity.y, before.linearVelocity.y, after.linearVelocity.y)};
        body.angularVelocity = newer(body.angularVelocity, before.angularVelocity, after.angularVelocity);
        world_.records[index].restartSleepTimer(body);
        if (!after.awake) {
            world_.putToSleep(index);
            world_.isActiveStale = true;
        }
    }

    void rephaseGear(Slot gear) override {
        world_.jointGraph.joints.at(world_.scene.joints.atSlot(gear)->id).gearPhase.reset();
    }

    /// Wakes what hangs from a body that has changed, and resets the gears that were redefined or are idle.
    void finish() override {
        if (disturbed_.empty() && rebuiltJoints_.empty())
            return;
        for (const auto& [hand, constraint] : world_.jointGraph.hands) {
            if (disturbed_.contains(constraint.hand.body))
                world_.jointGraph.invalidate();
        }
        for (auto& [id, constraint] : world_.jointGraph.joints) {
            const Joint& joint = *constraint.joint;
            if (joint.type == JointType::Gear && losesPhase(joint))
                constraint.gearPhase.reset();
            if (joint.type != JointType::Gear &&
                (disturbed_.contains(joint.bodyA) || disturbed_.contains(joint.bodyB))) {
                world_.jointGraph.invalidate();
                wakeEndsOf(joint);
            }
        }
    }

private:
    void disturb(BodyIndex index) {
        wakeAround(world_, index);
        if (!world_.jointGraph.joints.empty() || !world_.jointGraph.hands.empty())
            disturbed_.insert(world_.bodies[index].design->id);
    }

    void update(const Change<Body>& change, Effect effect) {
        const BodyIndex index = world_.indexAtSlot[change.slot];
        const bool isPlaced =
            !change.after->moves() && (change.before->moves() || change.before->start != change.after->start);
        const bool matters = isPlaced || effect != Effect::None;
        if (matters)
            disturb(index);
        world_.setDesign(index, change.after);
        if (matters)
            world_.updateMass(index);
        if (isPlaced)
            world_.setMotion(index, change.after->start);
        world_.updateHulls(index);
        if (matters) {
            wakeAround(world_, index);
            world_.isActiveStale = true;
        }
    }

    void applyToJoint(const Change<Joint>& change, Effect effect) {
        world_.jointGraph.invalidate();
        for (const auto& joint : {change.before, change.after}) {
            if (joint && effect != Effect::None)
                wakeEndsOf(*joint);
        }
        if (effect == Effect::Rebuild)
            rebuiltJoints_.insert(change.id());
        if (!change.after) {
            world_.jointGraph.joints.erase(change.id());
            return;
        }
        JointConstraint& constraint = world_.jointGraph.joints[change.id()];
        constraint.joint = change.after;
        if (effect != Effect::None)
            constraint.forces = {};
    }

    void wakeEndsOf(const Joint& joint) {
        for (const Joint* own :
             {&joint, world_.scene.joints.find(joint.joint1), world_.scene.joints.find(joint.joint2)}) {
            if (own && own->type != JointType::Gear && (own == &joint || joint.type == JointType::Gear)) {
                world_.wake(world_.indexOf(own->bodyA));
                world_.wake(world_.indexOf(own->bodyB));
            }
        }
        world_.isActiveStale = true;
    }

    bool losesPhase(const Joint& gear) const {
        return rebuiltJoints_.contains(gear.id) || rebuiltJoints_.contains(gear.joint1) ||
               rebuiltJoints_.contains(gear.joint2) || !whyGearIsIdle(world_.scene, gear).empty();
    }

    SolverWorld& world_;
    std::vector<const Change<Body>*> added_;
    std::vector<std::pair<const Change<Joint>*, Effect>> jointChanges_;
    std::unordered_set<BodyId> withoutContacts_;
    std::unordered_set<BodyId> disturbed_;
    std::unordered_set<JointId> rebuiltJoints_;
};

} // namespace

std::unique_ptr<BackendEdit> makeSolverEdit(SolverWorld& world) {
    return std::make_unique<SolverEdit>(world);
}

} // namespace topple::solver
