// The solver as a back end. It answers from the world, and leaves steps to stepper.cpp.

#include "model/physics/solver/solver_backend.h"

#include "model/core/assertion.h"
#include "model/core/byte_stream.h"
#include "model/physics/common/tuning.h"
#include "model/physics/solver/islands/effort.h"
#include "model/physics/solver/solver_capture.h"
#include "model/physics/solver/solver_edit.h"
#include "model/physics/solver/stepper.h"
#include "model/scene/structure.h"

namespace topple::solver {
namespace {

class SolverBackend : public Backend {
public:
    explicit SolverBackend(const Scene& design) : world(design), stepper_(world) {}

    Bytes capture() const override { return captureOf(world); }
    SharedState& shared() override { return world; }
    void endRest() override { world.isActiveStale = true; }
    std::optional<Halt> step(const StepInput& input) override { return stepper_.step(input); }
    bool isSlow() const override { return stepper_.isSlow(); }
    bool isBroken(Slot joint) const override { return world.jointGraph.joints.at(idAt(joint)).broken; }
    std::optional<Halt> crowding() override { return stepper_.crowding(); }
    bool isAtRest() const override { return !world.isActiveStale && world.active.empty(); }
    Motion motionOf(Slot slot) const override { return world.motionOf(world.indexAtSlot[slot]); }

    void readVelocities(std::span<Velocity> velocities) const override {
        for (Slot slot = 0; slot < velocities.size(); ++slot) {
            const SolverBody& body = world.bodies[world.indexAtSlot[slot]];
            velocities[slot] = {body.velocity.rounded(), float(body.angularVelocity)};
        }
    }

    std::unique_ptr<BackendEdit> beginEdit() override {
        if (stepper_.fault && !world.scene.bodies.contains(stepper_.fault->body))
            stepper_.fault.reset();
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
        for (const BodyIndex index : world.indexAtSlot) {
            const std::size_t first = points.size();
            bool isOnTrack = false;
            for (const Contact& contact : world.records[index].contacts) {
                for (const Contact::Point& point : contact.points().first(contact.touches ? contact.count : 0)) {
                    const auto [a, b] = std::minmax(world.records[index].id, contact.otherId);
                    const Vec normal = b == contact.otherId ? point.normal : -point.normal;
                    points.push_back({(world.bodies[index].center + point.arm()).rounded(), normal.rounded(),
                                      float(point.force), float(point.frictionForce), a, b});
                    isOnTrack = world.bodies[contact.other].design->shapes.front().isTrack();
                }
            }
            // A body that has just rolled on to the next side of a track has left its force with the side before.
            if (isOnTrack && std::ranges::none_of(std::span(points).subspan(first),
                                                  [](const ContactPoint& point) { return point.force > 0; })) {
                ContactPoint& point = points.back();
                const Vec2 onB = world.bodies[index].lastContactForce.rounded() *
                                 (point.b == world.records[index].id ? 1.0F : -1.0F);
                point.force = std::max(0.0F, dot(onB, point.normal));
                point.friction = dot(onB, perpendicular(point.normal));
            }
        }
        return points;
    }

    std::vector<Touch> touchesOf(const std::set<BodyId>& bodies) const override {
        // After an edit, a contact may name a hull that its body no longer has.
        const auto shapeOf = [this](BodyIndex body, std::uint32_t hull) {
            const std::vector<Hull>& hulls = world.records[body].hulls;
            return hulls.empty() ? nullptr : hulls[std::min<std::size_t>(hull, hulls.size() - 1)].shape;
        };
        std::vector<Touch> touches;
        const auto add = [&](const Touch& touch) {
            if (touch.shapeA && touch.shapeB)
                touches.push_back(touch);
        };
        for (const BodyIndex index : world.indexAtSlot) {
            const BodyId id = world.records[index].id;
            for (const Contact& contact : world.records[index].contacts) {
                if (const Contact::Point& point = contact.allPoints[0];
                    contact.touches && (bodies.contains(id) || bodies.contains(contact.otherId)))
                    add({id, contact.otherId, shapeOf(index, contact.hull), shapeOf(contact.other, contact.otherHull),
                         point.normal.rounded(), (world.bodies[index].center + point.arm()).rounded()});
            }
        }
        for (const auto& [a, b, hullA, hullB] : world.overlaps) {
            if (bodies.contains(a) || bodies.contains(b))
                add({a, b, shapeOf(world.indexOf(a), hullA), shapeOf(world.indexOf(b), hullB)});
        }
        return touches;
    }

    void diagnose(WorldState& state) const override {
        state.fault = stepper_.fault;
        const auto fastest = std::ranges::max_element(world.records, {}, &BodyRecord::subStepRate);
        state.subSteps = subStepsAt(fastest->subStepRate, world.scene.world.stepsPerSecond);
    }

    ItemRefs overlappedSensors(const std::set<BodyId>&) const override {
        ItemRefs lit;
        for (const auto& [a, b, hullA, hullB] : world.overlaps) {
            for (const auto& [id, hull] : {std::pair(a, hullA), std::pair(b, hullB)}) {
                const BodyRecord& record = world.records[world.indexOf(id)];
                if (const Shape* shape = hull < record.hulls.size() ? record.hulls[hull].shape : nullptr;
                    shape && shape->sensor)
                    lit.emplace_back(ItemKind::Shape, number(id), shape - record.design->shapes.data());
            }
        }
        return lit;
    }

    SolverWorld world;

private:
    JointId idAt(Slot joint) const { return world.scene.joints.atSlot(joint)->id; }

    Stepper stepper_;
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
