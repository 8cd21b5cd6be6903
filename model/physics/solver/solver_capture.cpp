// A capture lists the moving bodies by slot, each with the contacts that it owns. The sensors' overlaps follow, the
// joints by id, and then the hands and the keys. The trees and the islands follow from those, and are built anew.

#include "model/physics/solver/solver_capture.h"

#include "model/core/byte_stream.h"

namespace topple::solver {
namespace {

// Each of these lists its fields once, for writing and for reading.

void visitBody(auto& body, auto& record, auto& visit) {
    constexpr double kNear = 2 * kWorldLimit;
    constexpr double kManyTurns = 1e15;
    visit(body.awake);
    for (auto* value : {&body.center.x, &body.center.y, &body.velocity.x, &body.velocity.y, &body.angularVelocity})
        visit(*value, kNear);
    visit(body.angle, kManyTurns);
    visit(body.lastContactForce.x);
    visit(body.lastContactForce.y);
    visit(record.sleepCenter.x, kNear);
    visit(record.sleepCenter.y, kNear);
    visit(record.sleepAngle, kManyTurns);
    visit(record.sleepTime, kManyTurns);
    visit(record.subStepRate, tuning::kMaxRate);
}

void visitContact(auto& contact, auto& visit) {
    visit(contact.hull);
    visit(contact.otherHull);
    visit(contact.touches);
    for (auto& point : contact.points()) {
        visit(point.normal.x, 2);
        visit(point.normal.y, 2);
        visit(point.angular, 4 * kWorldLimit);
        visit(point.tangent, 4 * kWorldLimit);
        for (auto* value : {&point.force, &point.frictionForce, &point.compression})
            visit(*value);
    }
}

void visitConstraint(auto& constraint, auto& visit) {
    visit(constraint.hasPlay);
    for (auto& force : constraint.forces)
        visit(force);
    for (auto& error : constraint.elasticErrors)
        visit(error);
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
        ByteReader::require(!checkNumbers || std::abs(double(value)) <= limit);
    }

    ByteReader in;
    bool checkNumbers;
};

void takeContacts(SolverWorld& world, BodyIndex owner, FieldReader& take) {
    std::vector<Contact>& contacts = world.records[owner].contacts;
    for (std::size_t left = take.in.takeCount(); left > 0; --left) {
        Contact contact{.otherId = take.in.take<BodyId>(), .count = take.in.take<std::uint8_t>()};
        contact.other = world.indexOf(contact.otherId);
        ByteReader::require(contact.other != kGround && contact.other != owner && contact.count <= 2 &&
                            world.bodies[owner].isDynamic());
        visitContact(contact, take);
        ByteReader::require(contacts.empty() || contacts.back().key() < contact.key());
        contacts.push_back(contact);
    }
}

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
        visitBody(body, world.records[index], take);
        takeContacts(world, index, take);
        body.rotation = Rotation::of(body.angle);
        ByteReader::require(!take.checkNumbers || isWithinWorld(body.origin().rounded()));
    }
    for (const Slot slot : slots)
        world.updateHulls(world.indexAtSlot[slot]);
}

void takeOverlaps(SolverWorld& world, FieldReader& take) {
    for (std::size_t left = take.in.takeCount(); left > 0; --left) {
        const SensorOverlap overlap{take.in.take<BodyId>(), take.in.take<BodyId>(), take.in.take<std::uint32_t>(),
                                    take.in.take<std::uint32_t>()};
        ByteReader::require(world.indexOf(overlap.a) != kGround && world.indexOf(overlap.b) != kGround &&
                            overlap.a < overlap.b && (world.overlaps.empty() || world.overlaps.back() < overlap));
        world.overlaps.push_back(overlap);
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
        if (world.bodies[index].type == BodyType::Static)
            continue;
        const BodyRecord& record = world.records[index];
        put(record.id);
        visitBody(world.bodies[index], record, put);
        put.out.putCount(record.contacts.size());
        for (const Contact& contact : record.contacts) {
            put(contact.otherId);
            put(contact.count);
            visitContact(contact, put);
        }
    }
    put.out.putCount(world.overlaps.size());
    for (const auto& [a, b, hullA, hullB] : world.overlaps) {
        put(a);
        put(b);
        put(hullA);
        put(hullB);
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
    takeOverlaps(world, take);
    takeConstraints(world, take);
    ByteReader::require(take.in.atEnd());
}

} // namespace topple::solver
