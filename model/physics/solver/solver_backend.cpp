// The solver as a back end. A step is a number of sub-steps (sub_step.cpp). After them it looks for faults and strays,
// puts islands to sleep (sleep.cpp), and breaks the joints whose mean force over the step was too great.

#include "model/physics/solver/solver_backend.h"

#include "model/core/assertion.h"
#include "model/core/byte_stream.h"
#include "model/physics/common/tuning.h"
#include "model/physics/solver/sleep.h"
#include "model/physics/solver/solver_capture.h"
#include "model/physics/solver/solver_edit.h"
#include "model/physics/solver/sub_step.h"
#include "model/scene/structure.h"

namespace topple::solver {
namespace {

class SolverBackend : public Backend {
public:
    explicit SolverBackend(const Scene& design) : world(design), stepper_(world) {}

    Bytes capture() const override { return captureOf(world); }
    SharedState& shared() override { return world; }
    void endRest() override { world.areIslandsStale = true; }
    int subStepCount() const override { return subStepsOf(world.scene.world, world.bodyCounts); }
    bool isBroken(Slot joint) const override { return world.jointGraph.joints.at(idAt(joint)).broken; }
    std::optional<Halt> crowding() override { return stepper_.crowding(); }
    bool isAtRest() const override { return !world.areIslandsStale && world.active.empty(); }
    Motion motionOf(Slot slot) const override { return world.motionOf(world.indexAtSlot[slot]); }

    void readVelocities(std::span<Vec2> velocities) const override {
        for (Slot slot = 0; slot < velocities.size(); ++slot)
            velocities[slot] = world.bodies[world.indexAtSlot[slot]].velocity.rounded();
    }

    std::unique_ptr<BackendEdit> beginEdit() override {
        if (fault_ && !world.scene.bodies.contains(fault_->body))
            fault_.reset();
        return makeSolverEdit(world);
    }

    void moveBodySlot(Slot from, Slot to) override {
        world.indexAtSlot.resize(std::max<std::size_t>(world.indexAtSlot.size(), to + 1));
        world.indexAtSlot[to] = std::exchange(world.indexAtSlot[from], kGround);
    }

    void grab(const Grab& grab) override {
        const BodyIndex index = world.indexOf(grab.body);
        const SolverBody& body = world.bodies[index];
        TOPPLE_ASSERT(!world.jointGraph.hands.contains(grab.hand) && body.isDynamic());
        std::vector<BodyId> assembly = assemblyOf(world.scene, std::array{grab.body});
        std::ranges::sort(assembly);
        double load = 0;
        for (const BodyId id : assembly)
            load += world.bodies[world.indexOf(id)].mass;
        world.jointGraph.hands[grab.hand].hand = {grab.body, grab.anchor,
                                                  (body.center + body.armTo(grab.anchor)).rounded(),
                                                  float(std::min(load, tuning::kMaxHandLoad * body.mass))};
        world.jointGraph.invalidate();
        world.wake(index);
    }

    void drag(const Drag& drag) override {
        if (const auto held = world.jointGraph.hands.find(drag.hand); held != world.jointGraph.hands.end()) {
            held->second.hand.target = drag.target;
            world.wake(world.indexOf(held->second.hand.body));
        }
    }

    void release(std::uint32_t hand) override {
        if (const auto held = world.jointGraph.hands.extract(hand)) {
            world.wake(world.indexOf(held.mapped().hand.body));
            world.jointGraph.invalidate();
        }
    }

    void setMotor(Slot joint, const MotorDrive& drive, bool hasChanged) override {
        JointConstraint& constraint = world.jointGraph.joints.at(idAt(joint));
        constraint.drive = drive;
        if (hasChanged) {
            world.wake(world.indexOf(constraint.joint->bodyA));
            world.wake(world.indexOf(constraint.joint->bodyB));
        }
    }

    std::optional<Halt> beginStep(const StepInput& input) override {
        context_ = StepContext(stepSeconds() / subStepCount(), Vec::of(world.scene.world.gravity));
        hasMoved_ = false;
        stepper_.begin(context_, input);
        return std::nullopt;
    }

    std::optional<Halt> subStep(const StepInput& input) override {
        std::optional<Halt> halt =
            stepper_.take(context_, input.options.logsContacts ? &input.events.contacts : nullptr);
        hasMoved_ |= !world.active.empty();
        return halt;
    }

    std::optional<Halt> endStep(const StepInput& input) override {
        if (!hasMoved_)
            return std::nullopt;
        fault_ = stepper_.fault(context_);
        for (const BodyIndex index : world.active) {
            if (const SolverBody& body = world.bodies[index]; !isWithinWorld(body.origin().rounded()))
                input.events.strays.push_back(body.design->id);
        }
        std::ranges::sort(input.events.strays);
        fallAsleep(world, stepSeconds());
        for (const BodyId id : world.jointGraph.finishStep(input.events.broken))
            world.wake(world.indexOf(id));
        return std::nullopt;
    }

    /// The load is the mean over the last step in which the joint was awake.
    std::optional<JointLoad> loadOf(Slot joint) const override {
        const Load& load = world.jointGraph.joints.at(idAt(joint)).load;
        return JointLoad{load.force.rounded(), float(load.torque), float(load.tension)};
    }

    std::vector<GrabLine> grabs() const override {
        std::vector<GrabLine> lines;
        lines.reserve(world.jointGraph.hands.size());
        for (const auto& [number, constraint] : world.jointGraph.hands) {
            const JointConstraint::Hand& hand = constraint.hand;
            const Transform transform = world.motionOf(world.indexOf(hand.body)).transform();
            lines.push_back({number, hand.body, transform.toWorld(hand.anchor), hand.target});
        }
        return lines;
    }

    std::vector<ContactPoint> contactPoints() const override {
        std::vector<ContactPoint> points;
        addPointsOf(world.contacts.active, points);
        addPointsOf(world.contacts.dormant, points);
        return points;
    }

    std::vector<Touch> touchesOf(const std::set<BodyId>& bodies) const override {
        // After an edit, a contact may name a hull that its body no longer has.
        const auto shapeOf = [this](const SolverBody& body, std::uint32_t hull) {
            return world.broadPhase.hull(body.hulls[std::min<std::size_t>(hull, body.hulls.size() - 1)]).shape;
        };
        std::vector<Touch> touches;
        for (const Contacts* list : {&world.contacts.active, &world.contacts.dormant}) {
            for (const Contact& contact : *list) {
                const SolverBody& a = world.bodies[contact.a];
                const SolverBody& b = world.bodies[contact.b];
                if (!contact.touches || a.hulls.empty() || b.hulls.empty() ||
                    !(bodies.contains(contact.key.bodyA()) || bodies.contains(contact.key.bodyB())))
                    continue;
                const Contact::Point& point = contact.allPoints[0];
                const Vec normal = contact.count > 0 ? contact.normal : Vec{};
                touches.push_back(
                    {contact.key.bodyA(), contact.key.bodyB(), shapeOf(a, std::uint32_t(contact.key.hulls >> 32)),
                     shapeOf(b, std::uint32_t(contact.key.hulls)), normal.rounded(),
                     (b.center + normal * point.friction.angularB - normal.perp() * point.normal.angularB).rounded()});
            }
        }
        return touches;
    }

    void diagnose(WorldState& state) const override {
        state.bodyCounts = world.bodyCounts;
        state.fault = fault_;
    }

    ItemRefs overlappedSensors(const std::set<BodyId>&) const override {
        ItemRefs lit;
        const auto note = [&](BodyIndex index, std::uint32_t hull) {
            const SolverBody& body = world.bodies[index];
            if (const Shape* shape = hull < body.hulls.size() ? world.broadPhase.hull(body.hulls[hull]).shape : nullptr;
                shape && shape->sensor)
                lit.emplace_back(ItemKind::Shape, number(body.design->id), shape - body.design->shapes.data());
        };
        for (const Contacts* list : {&world.contacts.active, &world.contacts.dormant}) {
            for (const Contact& contact : *list) {
                if (contact.touches && contact.count == 0) {
                    note(contact.a, std::uint32_t(contact.key.hulls >> 32));
                    note(contact.b, std::uint32_t(contact.key.hulls));
                }
            }
        }
        return lit;
    }

    SolverWorld world;

private:
    JointId idAt(Slot joint) const { return world.scene.joints.atSlot(joint)->id; }
    double stepSeconds() const { return 1.0 / world.scene.world.stepsPerSecond; }

    void addPointsOf(const Contacts& contacts, std::vector<ContactPoint>& points) const {
        for (const Contact& contact : contacts) {
            for (const Contact::Point& point : contact.points()) {
                const Vec arm =
                    contact.normal * point.friction.angularB - contact.normal.perp() * point.normal.angularB;
                if (contact.touches)
                    points.push_back({(world.bodies[contact.b].center + arm).rounded(), contact.normal.rounded(),
                                      float(point.normal.force)});
            }
        }
    }

    SubStepper stepper_;
    StepContext context_;
    bool hasMoved_ = false; ///< A body was active in this step.
    std::optional<Fault> fault_;
};

} // namespace
} // namespace topple::solver

namespace topple {

std::unique_ptr<Backend> makeSolverBackend(const WorldState& start) {
    auto made = std::make_unique<solver::SolverBackend>(start.scene);
    solver::SolverWorld& world = made->world;
    for (Slot slot = 0; slot < start.scene.bodies.slotCount(); ++slot) {
        if (start.scene.bodies.atSlot(slot)) {
            const solver::BodyIndex index = world.addBody(slot);
            world.setMotion(index, start.motions[slot]);
            world.updateHulls(index);
        }
    }
    for (auto& [id, constraint] : world.jointGraph.joints)
        constraint.broken = start.readingOf(id)->broken;
    return made;
}

std::unique_ptr<Backend> restoreSolverBackend(const Scene& design, const Bytes& bytes, bool checkNumbers) {
    auto made = std::make_unique<solver::SolverBackend>(design);
    solver::restoreInto(made->world, bytes, checkNumbers);
    return made;
}

} // namespace topple
