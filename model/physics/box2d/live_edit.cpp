#include "model/physics/box2d/live_edit.h"

#include "model/physics/box2d/internals.h"
#include "model/physics/box2d/live_world.h"
#include "model/physics/common/dynamics.h"
#include "model/physics/common/force_field.h"
#include "model/scene/world_state.h"

#include <unordered_set>

namespace topple {
namespace {

/// Box2D searches its move buffer for each proxy that goes. From this many bodies on, one pass of our own is quicker.
constexpr std::size_t kBulkRemoval = 16;

class Waker : public b2QueryCallback {
    bool ReportFixture(b2Fixture* fixture) override {
        fixture->GetBody()->SetAwake(true);
        return true;
    }
};

/// Wakes the body and all that rests on it or hangs from it.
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

class LiveEdit {
public:
    LiveEdit(LiveWorld& live, const Scene& design) : live_(live), old_(live.scene), patch_(patchBetween(old_, design)) {
        live_.adopt(design);
    }

    void run() {
        for (const Change<Joint>& change : patch_.joints)
            takeDown(change);
        std::vector<const Change<Body>*> replaced;
        for (const Change<Body>& change : patch_.bodies) {
            if (const Effect effect = effectOnBody(change); effect == Effect::Rebuild)
                replaced.push_back(&change);
            else
                update(change, effect);
        }
        replace(replaced);
        putUpJoints();
        if (effectOfChange(old_.world, live_.scene.world) != Effect::None || solver::stirsSleepers(patch_)) {
            for (b2Body* body = live_.world.GetBodyList(); body; body = body->GetNext())
                body->SetAwake(true);
        }
    }

private:
    /// What a joint that is made again takes over.
    struct Legacy {
        std::vector<float> impulses; ///< Without them a loaded joint would twitch.
        std::vector<float> phase;    ///< A gear's.
        bool moved = false;          ///< It is not quite the same joint, so the phase of its gears is void.
    };

    void takeDown(Slot slot, bool keepImpulses, bool moved = false) {
        Legacy& legacy = legacies_[slot];
        legacy.moved |= moved;
        if (b2Joint* joint = live_.joints[slot]) {
            for (const float* value : internals::solverStateOf(*joint))
                legacy.impulses.push_back(*value);
            for (const float* value : internals::spawnStateOf(*joint))
                legacy.phase.push_back(*value);
            live_.destroyJoint(slot);
        }
        if (!keepImpulses)
            legacy.impulses.clear();
    }

    void takeDown(const Change<Joint>& change) {
        const Effect effect =
            change.before && change.after ? effectOfChange(*change.before, *change.after) : Effect::Rebuild;
        if (effect == Effect::None)
            return;
        // A spring's impulse would go on being applied to the rope that it has become.
        takeDown(change.slot, effect == Effect::Settings && change.after->type != JointType::Distance,
                 effect == Effect::Rebuild);
        if (!change.after)
            live_.broken.erase(change.slot);
        if (change.after && change.after->type == JointType::Gear)
            live_.gears.insert(change.slot);
        else
            live_.gears.erase(change.slot);
    }

    void takeDownJointsOf(b2Body& body) {
        for (b2JointEdge* edge = body.GetJointList(); edge;) {
            b2Joint* joint = std::exchange(edge, edge->next)->joint;
            if (joint->GetType() != e_mouseJoint)
                takeDown(slotOf(joint), false);
        }
    }

    void update(const Change<Body>& change, Effect effect) {
        const Body& before = *change.before;
        const Body& after = *change.after;
        b2Body& body = *live_.bodies[change.slot];
        for (b2Fixture* fixture = body.GetFixtureList(); fixture; fixture = fixture->GetNext()) {
            const Shape& was = shapeOf(fixture);
            const Shape& is = after.shapes[&was - before.shapes.data()];
            fixture->GetUserData().pointer = std::bit_cast<std::uintptr_t>(&is);
            if (was.category != is.category || was.mask != is.mask || was.group != is.group)
                fixture->Refilter();
        }
        if (effect != Effect::None) {
            if (massOf(before) != massOf(after) || before.fixedRotation != after.fixedRotation)
                takeDownJointsOf(body); // Springs keep their frequency.
            live_.configureBody(change.slot);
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
                    motion = PartialMotion().appliedTo(live_.motionOf(change->slot));
                wakeAround(*live_.bodies[change->slot]);
                takeDownJointsOf(*live_.bodies[change->slot]);
            }
            motions.push_back(motion);
        }
        destroyBodies(changes);
        for (std::size_t i = 0; i < changes.size(); ++i) {
            if (const Change<Body>& change = *changes[i]; change.after) {
                live_.createBody(change.slot, motions[i]);
                if (!change.after->moves())
                    wakeAround(*live_.bodies[change.slot]);
            }
        }
    }

    void destroyBodies(const std::vector<const Change<Body>*>& changes) {
        const bool bulk = changes.size() >= kBulkRemoval;
        std::vector<int32> moved;
        if (bulk) {
            std::ranges::copy(internals::moveBufferOf(live_.world), std::back_inserter(moved));
            internals::setMoveBuffer(live_.world, {});
        }
        for (const Change<Body>* change : changes) {
            if (change->before)
                live_.destroyBody(change->slot);
        }
        if (bulk) {
            const auto nodes = internals::treeOf(live_.world).nodes;
            std::erase_if(moved, [&](int32 proxy) { return proxy < 0 || nodes[proxy].height != 0; });
            internals::setMoveBuffer(live_.world, moved);
        }
    }

    void putUp(Slot slot, const Legacy& legacy) {
        if (!live_.wantsJoint(slot))
            return;
        live_.createJoint(slot);
        b2Joint& joint = *live_.joints[slot];
        const auto restore = [](const internals::Floats& fields, const std::vector<float>& values) {
            for (std::size_t i = 0; i < values.size(); ++i)
                *fields[qsizetype(i)] = values[i];
        };
        if (!legacy.moved) {
            restore(internals::solverStateOf(joint), legacy.impulses);
            restore(internals::spawnStateOf(joint), legacy.phase);
        }
        joint.GetBodyA()->SetAwake(true);
        joint.GetBodyB()->SetAwake(true);
    }

    /// A gear holds pointers to its joints and their bodies, so it is made again whenever they are, and after them.
    void putUpJoints() {
        if (legacies_.empty())
            return;
        for (const Slot slot : live_.gears) {
            const Joint& gear = *live_.scene.joints.atSlot(slot);
            for (const JointId id : {gear.joint1, gear.joint2}) {
                if (const auto geared = legacies_.find(*live_.scene.joints.slotOf(id)); geared != legacies_.end())
                    takeDown(slot, false, geared->second.moved);
            }
        }
        for (const bool gears : {false, true}) {
            for (const auto& [slot, legacy] : legacies_) {
                if (live_.gears.contains(slot) == gears)
                    putUp(slot, legacy);
            }
        }
    }

    LiveWorld& live_;
    const Scene old_; ///< Also keeps alive the shapes that fixtures still point at.
    const Patch patch_;
    std::map<Slot, Legacy> legacies_;
};

/// True if it changed the body's pose.
bool applyMotion(LiveWorld& live, const MotionEdit& edit) {
    const auto slot = live.scene.bodies.slotOf(edit.id);
    if (!slot || !live.scene.bodies.atSlot(*slot)->moves())
        return false;
    const Motion before = live.motionOf(*slot);
    const Motion after =
        possibleMotion(*live.scene.bodies.atSlot(*slot), live.scene.world, edit.motion.appliedTo(before));
    b2Body& body = *live.bodies[*slot];
    const bool placed = after.position != before.position || after.angle != before.angle;
    if (placed)
        body.SetTransform(toBox2d(after.position), after.angle);
    if (after.awake)
        wakeAround(body);
    body.SetAwake(after.awake);
    internals::setVelocities(body, toBox2d(after.linearVelocity), after.angularVelocity);
    return placed;
}

/// Wheels that were both put in place mesh as they stand, where their gear would whirl them back into phase.
void remeshGears(LiveWorld& live, const std::unordered_set<BodyId>& placed) {
    for (const Slot slot : live.gears) {
        const auto [a, b] = live.scene.bodiesOf(*live.scene.joints.atSlot(slot));
        if (live.joints[slot] && placed.contains(a) && placed.contains(b)) {
            live.destroyJoint(slot);
            live.createJoint(slot);
        }
    }
}

} // namespace

void applyEdit(LiveWorld& live, const Edit& edit) {
    LiveEdit(live, edit.design).run();
    std::unordered_set<BodyId> placed;
    for (const MotionEdit& motion : edit.motions) {
        if (applyMotion(live, motion) && !live.gears.empty())
            placed.insert(motion.id);
    }
    remeshGears(live, placed);
    if (!internals::moveBufferOf(live.world).empty())
        internals::newContactsFlagOf(live.world) = true;
}

} // namespace topple
