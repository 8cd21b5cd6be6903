// A capture lists the moving bodies by slot, the contacts by key, the joints by id, and then the hands and the keys.
// The broad phase and the islands follow from those, and are built anew.

#include "model/physics/solver/solver_capture.h"

#include "model/core/byte_stream.h"

namespace topple::solver {
namespace {

// Each of these lists its fields once, for writing and for reading.

void visitBody(auto& body, auto& visit) {
    constexpr double kNear = 2 * kWorldLimit;
    constexpr double kManyTurns = 1e15;
    visit(body.awake);
    for (auto* value : {&body.center.x, &body.center.y, &body.velocity.x, &body.velocity.y, &body.angularVelocity,
                        &body.sleepCenter.x, &body.sleepCenter.y})
        visit(*value, kNear);
    for (auto* value : {&body.angle, &body.sleepAngle, &body.sleepTime})
        visit(*value, kManyTurns);
}

void visitContact(auto& contact, auto& visit) {
    visit(contact.touches);
    visit(contact.isSensor);
    visit(contact.arrivalImpulse);
    visit(contact.normal.x, 2);
    visit(contact.normal.y, 2);
    for (auto& point : contact.points()) {
        for (auto* axis : {&point.normal, &point.friction}) {
            visit(axis->angularB, kWorldLimit);
            visit(axis->force);
        }
    }
}

void visitConstraint(auto& constraint, auto& visit) {
    for (auto& force : constraint.forces)
        visit(force);
    for (auto* value :
         {&constraint.load.force.x, &constraint.load.force.y, &constraint.load.torque, &constraint.load.tension})
        visit(*value);
}

void visitHand(auto& hand, auto& visit) {
    for (auto* value : {&hand.anchor.x, &hand.anchor.y, &hand.target.x, &hand.target.y})
        visit(*value, 2 * kWorldLimit);
    visit(hand.load);
}

struct FieldWriter {
    void operator()(auto value, double /*limit*/ = 0) { out.put(value); }

    ByteWriter out;
};

struct FieldReader {
    void operator()(bool& flag) { flag = in.takeFlag(); }
    template <class Number>
    void operator()(Number& value, double limit = 1e30) {
        value = in.take<Number>();
        ByteReader::require(!checkNumbers || std::abs(value) <= limit);
    }

    ByteReader in;
    bool checkNumbers;
};

void takeBodies(SolverWorld& world, FieldReader& take) {
    std::vector<Slot> slots;
    for (Slot slot = 0; slot < world.scene.bodies.slotCount(); ++slot) {
        if (const Body* body = world.scene.bodies.atSlot(slot)) {
            world.setMotion(world.addBody(slot), body->start);
            slots.push_back(slot);
        }
    }
    std::vector<bool> taken(world.bodies.size());
    for (const Slot slot : slots) {
        if (!world.scene.bodies.atSlot(slot)->moves())
            continue;
        const BodyIndex index = world.indexOf(take.in.take<BodyId>());
        SolverBody& body = world.bodies[index];
        ByteReader::require(body.type != BodyType::Static && !taken[index]);
        taken[index] = true;
        visitBody(body, take);
        body.rotation = Rotation::of(body.angle);
        ByteReader::require(!take.checkNumbers || isWithinWorld(body.origin().rounded()));
    }
    for (const Slot slot : slots)
        world.updateHulls(world.indexAtSlot[slot]);
}

void takeContacts(SolverWorld& world, FieldReader& take) {
    Contacts& contacts = world.contacts.active;
    for (std::size_t left = take.in.takeCount(); left > 0; --left) {
        Contact contact{.key = {take.in.take<std::uint64_t>(), take.in.take<std::uint64_t>()}};
        contact.a = world.indexOf(contact.key.bodyA());
        contact.b = world.indexOf(contact.key.bodyB());
        contact.count = take.in.take<std::uint8_t>();
        ByteReader::require(contact.a != kGround && contact.b != kGround && contact.count <= 2 &&
                            (contacts.empty() || contacts.back().key < contact.key));
        visitContact(contact, take);
        contacts.push_back(contact);
    }
}

void takeConstraints(SolverWorld& world, FieldReader& take) {
    for (auto& [id, constraint] : world.jointGraph.joints) {
        take(constraint.broken);
        if (take.in.takeFlag())
            take(constraint.gearPhase.emplace());
        visitConstraint(constraint, take);
    }
    for (std::size_t left = take.in.takeCount(); left > 0; --left) {
        JointConstraint& constraint = world.jointGraph.hands[take.in.take<std::uint32_t>()];
        constraint.hand.body = take.in.take<BodyId>();
        visitHand(constraint.hand, take);
        visitConstraint(constraint, take);
        const SolverBody& held = world.bodies[world.indexOf(constraint.hand.body)];
        ByteReader::require(held.isDynamic() && held.enabled && constraint.hand.load > 0);
    }
    for (std::size_t left = take.in.takeCount(); left > 0; --left)
        world.keysDown.insert(take.in.takeText());
}

} // namespace

Bytes captureOf(const SolverWorld& world) {
    FieldWriter put;
    for (const BodyIndex index : world.indexAtSlot) {
        if (const SolverBody& body = world.bodies[index]; body.type != BodyType::Static) {
            put(body.design->id);
            visitBody(body, put);
        }
    }

    std::vector<const Contact*> contacts;
    for (const Contacts* list : {&world.contacts.active, &world.contacts.dormant})
        std::ranges::transform(*list, std::back_inserter(contacts), [](const Contact& contact) { return &contact; });
    std::ranges::inplace_merge(contacts, contacts.begin() + std::ssize(world.contacts.active), {}, &Contact::key);
    put.out.putCount(contacts.size());
    for (const Contact* contact : contacts) {
        put(contact->key.bodies);
        put(contact->key.hulls);
        put(std::uint8_t(contact->count));
        visitContact(*contact, put);
    }

    for (const auto& [id, constraint] : world.jointGraph.joints) {
        put(constraint.broken);
        put(constraint.gearPhase.has_value());
        if (constraint.gearPhase)
            put(*constraint.gearPhase);
        visitConstraint(constraint, put);
    }
    put.out.putCount(world.jointGraph.hands.size());
    for (const auto& [hand, constraint] : world.jointGraph.hands) {
        put(hand);
        put(constraint.hand.body);
        visitHand(constraint.hand, put);
        visitConstraint(constraint, put);
    }
    put.out.putCount(world.keysDown.size());
    for (const std::string& key : world.keysDown)
        put.out.putBlock(key);
    return put.out.bytes();
}

void restoreInto(SolverWorld& world, const Bytes& bytes, bool checkNumbers) {
    FieldReader take{{bytes, checkNumbers}, checkNumbers};
    takeBodies(world, take);
    takeContacts(world, take);
    takeConstraints(world, take);
    ByteReader::require(take.in.atEnd());
}

} // namespace topple::solver
