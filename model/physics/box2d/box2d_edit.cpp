// Box2D cannot change a body's shapes or most of a joint's settings, so an edit destroys such an object and creates it
// again. The order of those calls decides the order of Box2D's lists, and with it the bits of the run.

#include "model/physics/box2d/box2d_edit.h"

#include "model/physics/box2d/box2d_world.h"
#include "model/physics/box2d/internals.h"
#include "model/physics/common/tuning.h"

namespace topple {
namespace {

class Waker : public b2QueryCallback {
    bool ReportFixture(b2Fixture* fixture) override {
        fixture->GetBody()->SetAwake(true);
        return true;
    }
};

/// Wakes the body and all that it has a contact or a joint with. The solver goes by overlapping AABBs instead.
void wakeAround(b2Body& body) {
    body.SetAwake(true);
    for (b2ContactEdge* edge = body.GetContactList(); edge; edge = edge->next)
        edge->other->SetAwake(true);
    for (b2JointEdge* edge = body.GetJointList(); edge; edge = edge->next)
        edge->other->SetAwake(true);
    if (body.GetType() != b2_staticBody)
        return;
    // Nothing would notice a static body that now overlaps a sleeper.
    Waker waker;
    for (const b2Fixture* fixture = body.GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        for (int child = 0; child < fixture->GetShape()->GetChildCount(); ++child) {
            b2AABB box;
            fixture->GetShape()->ComputeAABB(&box, body.GetTransform(), child);
            body.GetWorld()->QueryAABB(&waker, box);
        }
    }
}

class Box2dEdit : public BackendEdit {
public:
    explicit Box2dEdit(Box2dWorld& world) : world_(world) { world_.applySettings(); }

    void changeJoint(const Change<Joint>& change, Effect effect) override {
        if (effect == Effect::None)
            return;
        // A spring's impulse would go on being applied to the rope that it has become.
        destroyAndKeep(change.slot, effect == Effect::Settings && change.after->type != JointType::Distance,
                       effect == Effect::Rebuild);
        if (!change.after)
            world_.broken.erase(change.slot);
        if (change.after && change.after->type == JointType::Gear)
            world_.gears.insert(change.slot);
        else
            world_.gears.erase(change.slot);
    }

    /// A body that is rebuilt loses its contacts and the hands that hold it. In the solver it keeps both.
    void changeBody(const Change<Body>& change, Effect effect) override {
        if (effect == Effect::Rebuild)
            replaced_.push_back(&change);
        else
            update(change, effect);
    }

    void commit() override {
        replace(replaced_);
        recreateJoints();
    }

    void wakeAll() override {
        for (b2Body* body = world_.b2.GetBodyList(); body; body = body->GetNext())
            body->SetAwake(true);
    }

    void setMotion(Slot slot, const Motion& motion) override {
        b2Body& body = *world_.bodies[slot];
        if (motion.pose() != world_.motionOf(slot).pose())
            body.SetTransform(toBox2d(motion.position), motion.angle);
        if (motion.awake)
            wakeAround(body);
        body.SetAwake(motion.awake);
        internals::setVelocities(body, toBox2d(motion.linearVelocity), motion.angularVelocity);
    }

    void rephaseGear(Slot gear) override {
        if (world_.joints[gear]) {
            world_.destroyJoint(gear);
            world_.createJoint(gear);
        }
    }

    void finish() override {
        if (!internals::moveBufferOf(world_.b2).empty())
            internals::newContactsFlagOf(world_.b2) = true;
    }

private:
    /// What a joint keeps when it is created again.
    struct WarmStartData {
        std::vector<float> impulses; ///< Without them a loaded joint would twitch.
        std::vector<float> phase;    ///< The constant of a gear's equation.
        bool isRedefined = false;    ///< The joint was redefined, so neither it nor its gears keep anything.
    };

    void destroyAndKeep(Slot slot, bool keepImpulses, bool isRedefined = false) {
        WarmStartData& kept = kept_[slot];
        kept.isRedefined |= isRedefined;
        if (b2Joint* joint = world_.joints[slot]) {
            for (const float* value : internals::solverStateOf(*joint))
                kept.impulses.push_back(*value);
            for (const float* value : internals::creationStateOf(*joint))
                kept.phase.push_back(*value);
            world_.destroyJoint(slot);
        }
        if (!keepImpulses)
            kept.impulses.clear();
    }

    void destroyJointsOf(b2Body& body) {
        for (b2JointEdge* edge = body.GetJointList(); edge;) {
            b2Joint* joint = std::exchange(edge, edge->next)->joint;
            if (joint->GetType() != e_mouseJoint)
                destroyAndKeep(slotOf(joint), false);
        }
    }

    void update(const Change<Body>& change, Effect effect) {
        const Body& before = *change.before;
        const Body& after = *change.after;
        b2Body& body = *world_.bodies[change.slot];
        for (b2Fixture* fixture = body.GetFixtureList(); fixture; fixture = fixture->GetNext()) {
            const Shape& was = shapeOf(fixture);
            const Shape& is = after.shapes[&was - before.shapes.data()];
            fixture->GetUserData().pointer = std::bit_cast<std::uintptr_t>(&is);
            if (was.category != is.category || was.mask != is.mask || was.group != is.group)
                fixture->Refilter();
        }
        if (effect != Effect::None) {
            if (massOf(before) != massOf(after) || before.fixedRotation != after.fixedRotation)
                destroyJointsOf(body); // A spring that is given by its frequency must be tuned to the new mass.
            world_.configureBody(change.slot);
            wakeAround(body);
        }
        if (!after.moves() && before.start != after.start) {
            body.SetTransform(toBox2d(after.start.position), after.start.angle);
            wakeAround(body);
        }
    }

    void replace(const std::vector<const Change<Body>*>& changes) {
        std::vector<Motion> motions;
        for (const Change<Body>* change : changes) {
            Motion motion = change->after ? change->after->start : Motion{};
            if (change->before) {
                if (change->after && change->after->moves())
                    motion = PartialMotion().appliedTo(world_.motionOf(change->slot));
                wakeAround(*world_.bodies[change->slot]);
                destroyJointsOf(*world_.bodies[change->slot]);
            }
            motions.push_back(motion);
        }
        destroyBodies(changes);
        for (std::size_t i = 0; i < changes.size(); ++i) {
            if (const Change<Body>& change = *changes[i]; change.after) {
                world_.createBody(change.slot, motions[i]);
                if (!change.after->moves())
                    wakeAround(*world_.bodies[change.slot]);
            }
        }
    }

    void destroyBodies(const std::vector<const Change<Body>*>& changes) {
        const bool bulk = changes.size() >= tuning::kBulkRemoval;
        std::vector<int32> moved;
        if (bulk) {
            std::ranges::copy(internals::moveBufferOf(world_.b2), std::back_inserter(moved));
            internals::setMoveBuffer(world_.b2, {});
        }
        for (const Change<Body>* change : changes) {
            if (change->before)
                world_.destroyBody(change->slot);
        }
        if (bulk) {
            const auto nodes = internals::treeOf(world_.b2).nodes;
            std::erase_if(moved, [&](int32 proxy) { return proxy < 0 || nodes[proxy].height != 0; });
            internals::setMoveBuffer(world_.b2, moved);
        }
    }

    void recreate(Slot slot, const WarmStartData& kept) {
        if (!world_.wantsJoint(slot))
            return;
        world_.createJoint(slot);
        b2Joint& joint = *world_.joints[slot];
        const auto restore = [](const internals::Floats& fields, const std::vector<float>& values) {
            for (std::size_t i = 0; i < values.size(); ++i)
                *fields[std::size_t(i)] = values[i];
        };
        if (!kept.isRedefined) {
            restore(internals::solverStateOf(joint), kept.impulses);
            restore(internals::creationStateOf(joint), kept.phase);
        }
        joint.GetBodyA()->SetAwake(true);
        joint.GetBodyB()->SetAwake(true);
    }

    /// A gear holds pointers to its joints and their bodies, so it is made again whenever they are, and after them.
    void recreateJoints() {
        if (kept_.empty())
            return;
        for (const Slot slot : world_.gears) {
            const Joint& gear = *world_.scene.joints.atSlot(slot);
            for (const JointId id : {gear.joint1, gear.joint2}) {
                if (const auto geared = kept_.find(*world_.scene.joints.slotOf(id)); geared != kept_.end())
                    destroyAndKeep(slot, false, geared->second.isRedefined);
            }
        }
        for (const bool gears : {false, true}) {
            for (const auto& [slot, kept] : kept_) {
                if (world_.gears.contains(slot) == gears)
                    recreate(slot, kept);
            }
        }
    }

    Box2dWorld& world_;
    std::vector<const Change<Body>*> replaced_;
    std::map<Slot, WarmStartData> kept_;
};

} // namespace

std::unique_ptr<BackendEdit> makeBox2dEdit(Box2dWorld& world) {
    return std::make_unique<Box2dEdit>(world);
}

} // namespace topple
