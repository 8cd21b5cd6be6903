#include "model/physics/solver/solver.h"

#include "model/core/byte_stream.h"
#include "model/physics/solver/edits.h"
#include "model/physics/solver/sleep.h"
#include "model/physics/solver/state_bytes.h"
#include "model/physics/solver/sub_step.h"

namespace topple::solver {
namespace {

class Solver : public Dynamics {
public:
    explicit Solver(const Scene& design) : live(design), stepper_(live) {}

    QByteArray capture() const override { return captureOf(live); }
    const Scene& scene() const override { return live.scene; }
    void apply(const Input& input) override { applyInput(live, input); }
    void shiftSlots(Slot first, Slot by) override { live.shiftBodies(first, by); }
    std::optional<Halt> crowding() override { return stepper_.crowding(); }
    bool isAtRest() const override { return !live.isStirred && live.active.empty(); }
    Motion motionOf(Slot slot) const override { return live.motionOf(live.moverAtSlot[slot]); }

    void readVelocities(std::span<Vec2> velocities) const override {
        for (Slot slot = 0; slot < velocities.size(); ++slot)
            velocities[slot] = live.movers[live.moverAtSlot[slot]].velocity.rounded();
    }

    void apply(const Edit& edit) override {
        applyEdit(live, edit);
        if (fault_ && !scene().bodies.contains(fault_->body))
            fault_.reset();
    }

    std::vector<Input> releases() const override { return releasesOf(live.links.hands); }

    std::optional<Halt> step(const StepOptions& options, const Roster&, StepEvents& events) override {
        const int count = subStepsOf(scene().world, live.bodyCounts);
        const double seconds = 1.0 / scene().world.stepsPerSecond;
        const Tick tick(seconds / count, Vec::of(scene().world.gravity));
        bool moved = false;
        stepper_.begin(tick, options);
        for (int i = 0; i < count; ++i) {
            if (i > 0 && options.stop && options.stop())
                return Halt{.requested = true};
            if (isAtRest())
                continue;
            if (auto halt = stepper_.take(tick, options.logsContacts ? &events.contacts : nullptr))
                return halt;
            moved |= !live.active.empty();
        }
        if (!moved)
            return std::nullopt;
        fault_ = stepper_.fault(tick);
        for (const MoverIndex index : live.active) {
            if (const Mover& mover = live.movers[index]; !isWithinWorld(mover.origin().rounded()))
                events.strays.push_back(mover.body->id);
        }
        std::ranges::sort(events.strays);
        fallAsleep(live, seconds);
        for (const BodyId id : live.links.finishStep(events.broken))
            live.wake(live.moverOf(id));
        return std::nullopt;
    }

    void describe(WorldState& state, bool withContacts) const override {
        state.bodyCounts = live.bodyCounts;
        state.fault = fault_;
        for (const auto& [id, link] : live.links.joints) {
            JointReading& reading = state.joints[*scene().joints.slotOf(id)];
            reading.broken = link.broken;
            if (link.broken)
                continue;
            reading = readJoint(*link.joint, state);
            reading.force = link.load.force.rounded();
            reading.torque = float(link.load.torque);
            reading.tension = float(link.load.tension);
        }
        for (const auto& [number, link] : live.links.hands) {
            const Link::Hand& hand = link.hand;
            state.grabs.push_back({number, hand.body, state.transformOf(hand.body).toWorld(hand.anchor), hand.target});
        }
        if (withContacts) {
            describe(live.contacts.active, state);
            describe(live.contacts.dormant, state);
        }
    }

    const std::set<QString>& keysDown() const override { return live.links.keysDown; }

    ItemRefs litSensors(const std::set<BodyId>&) const override {
        ItemRefs lit;
        const auto note = [&](MoverIndex index, std::uint32_t hull) {
            const Mover& mover = live.movers[index];
            if (const Shape* shape =
                    hull < mover.hulls.size() ? live.neighbours.hull(mover.hulls[hull]).shape : nullptr;
                shape && shape->sensor)
                lit.emplace_back(ItemKind::Shape, number(mover.body->id), shape - mover.body->shapes.data());
        };
        for (const Contacts* list : {&live.contacts.active, &live.contacts.dormant}) {
            for (const Contact& contact : *list) {
                if (contact.touches && contact.count == 0) {
                    note(contact.a, std::uint32_t(contact.key.hulls >> 32));
                    note(contact.b, std::uint32_t(contact.key.hulls));
                }
            }
        }
        return lit;
    }

    LiveScene live;

private:
    void describe(const Contacts& contacts, WorldState& state) const {
        for (const Contact& contact : contacts) {
            for (const Contact::Point& point : contact.points()) {
                const Vec arm = contact.normal * point.friction.leverB - contact.normal.left() * point.normal.leverB;
                if (contact.touches)
                    state.contacts.push_back({(live.movers[contact.b].center + arm).rounded(), contact.normal.rounded(),
                                              float(point.normal.force)});
            }
        }
    }

    SubStepper stepper_;
    std::optional<Fault> fault_;
};

} // namespace
} // namespace topple::solver

namespace topple {

std::unique_ptr<Dynamics> makeSolver(const WorldState& start) {
    auto made = std::make_unique<solver::Solver>(start.scene);
    solver::LiveScene& live = made->live;
    for (Slot slot = 0; slot < start.scene.bodies.slotCount(); ++slot) {
        if (start.scene.bodies.atSlot(slot)) {
            const solver::MoverIndex index = live.addBody(slot);
            live.setMotion(index, start.motions[slot]);
            live.takeHulls(index);
        }
    }
    for (auto& [id, link] : live.links.joints)
        link.broken = start.readingOf(id)->broken;
    return made;
}

std::unique_ptr<Dynamics> restoreSolver(const Scene& design, const QByteArray& bytes, bool checkNumbers) {
    auto made = std::make_unique<solver::Solver>(design);
    solver::restoreInto(made->live, bytes, checkNumbers);
    return made;
}

} // namespace topple
