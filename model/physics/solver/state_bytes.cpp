#include "model/physics/solver/state_bytes.h"

#include "model/core/byte_stream.h"

namespace topple::solver {
namespace {

// Each of these lists its fields once, for writing and for reading.

void visitMover(auto& mover, auto& visit) {
    constexpr double kNear = 2 * kWorldLimit;
    constexpr double kManyTurns = 1e15;
    visit(mover.awake);
    for (auto* value : {&mover.center.x, &mover.center.y, &mover.velocity.x, &mover.velocity.y, &mover.spin,
                        &mover.restCenter.x, &mover.restCenter.y})
        visit(*value, kNear);
    for (auto* value : {&mover.angle, &mover.restAngle, &mover.restTime})
        visit(*value, kManyTurns);
}

void visitContact(auto& contact, auto& visit) {
    visit(contact.touches);
    visit(contact.isSensor);
    visit(contact.arrivalImpulse);
    visit(contact.normal.x, 2);
    visit(contact.normal.y, 2);
    for (auto& point : contact.points()) {
        for (auto* line : {&point.normal, &point.friction}) {
            visit(line->leverB, kWorldLimit);
            visit(line->force);
        }
    }
}

void visitLink(auto& link, auto& visit) {
    for (auto& force : link.forces)
        visit(force);
    for (auto* value : {&link.load.force.x, &link.load.force.y, &link.load.torque, &link.load.tension})
        visit(*value);
}

void visitHand(auto& hand, auto& visit) {
    for (auto* value : {&hand.anchor.x, &hand.anchor.y, &hand.target.x, &hand.target.y})
        visit(*value, 2 * kWorldLimit);
    visit(hand.load);
}

struct Putter {
    void operator()(auto value, double /*limit*/ = 0) { out.put(value); }

    ByteWriter out;
};

struct Taker {
    void operator()(bool& flag) { flag = in.takeFlag(); }
    template <class Number>
    void operator()(Number& value, double limit = 1e30) {
        value = in.take<Number>();
        ByteReader::require(!checkNumbers || std::abs(value) <= limit);
    }

    ByteReader in;
    bool checkNumbers;
};

void takeBodies(LiveScene& live, Taker& take) {
    std::vector<Slot> slots;
    for (Slot slot = 0; slot < live.scene.bodies.slotCount(); ++slot) {
        if (const Body* body = live.scene.bodies.atSlot(slot)) {
            live.setMotion(live.addBody(slot), body->start);
            slots.push_back(slot);
        }
    }
    std::vector<bool> taken(live.movers.size());
    for (const Slot slot : slots) {
        if (!live.scene.bodies.atSlot(slot)->moves())
            continue;
        const MoverIndex index = live.moverOf(take.in.take<BodyId>());
        Mover& mover = live.movers[index];
        ByteReader::require(mover.type != BodyType::Static && !taken[index]);
        taken[index] = true;
        visitMover(mover, take);
        mover.turn = Turn::by(mover.angle);
        ByteReader::require(!take.checkNumbers || isWithinWorld(mover.origin().rounded()));
    }
    for (const Slot slot : slots)
        live.takeHulls(live.moverAtSlot[slot]);
}

void takeContacts(LiveScene& live, Taker& take) {
    Contacts& contacts = live.contacts.active;
    for (std::size_t left = take.in.takeCount(); left > 0; --left) {
        Contact contact{.key = {take.in.take<std::uint64_t>(), take.in.take<std::uint64_t>()}};
        contact.a = live.moverOf(contact.key.bodyA());
        contact.b = live.moverOf(contact.key.bodyB());
        contact.count = take.in.take<std::uint8_t>();
        ByteReader::require(contact.a != kGround && contact.b != kGround && contact.count <= 2 &&
                            (contacts.empty() || contacts.back().key < contact.key));
        visitContact(contact, take);
        contacts.push_back(contact);
    }
}

void takeLinks(LiveScene& live, Taker& take) {
    for (auto& [id, link] : live.links.joints) {
        take(link.broken);
        if (take.in.takeFlag())
            take(link.phase.emplace());
        visitLink(link, take);
    }
    for (std::size_t left = take.in.takeCount(); left > 0; --left) {
        Link& link = live.links.hands[take.in.take<std::uint32_t>()];
        link.hand.body = take.in.take<BodyId>();
        visitHand(link.hand, take);
        visitLink(link, take);
        const Mover& held = live.movers[live.moverOf(link.hand.body)];
        ByteReader::require(held.isDynamic() && held.enabled && link.hand.load > 0);
    }
    for (std::size_t left = take.in.takeCount(); left > 0; --left)
        live.links.keysDown.insert(QString::fromUtf8(take.in.takeBlock()));
}

} // namespace

QByteArray captureOf(const LiveScene& live) {
    Putter put;
    for (const MoverIndex index : live.moverAtSlot) {
        if (const Mover& mover = live.movers[index]; mover.type != BodyType::Static) {
            put(mover.body->id);
            visitMover(mover, put);
        }
    }

    std::vector<const Contact*> contacts;
    for (const Contacts* list : {&live.contacts.active, &live.contacts.dormant})
        std::ranges::transform(*list, std::back_inserter(contacts), [](const Contact& contact) { return &contact; });
    std::ranges::inplace_merge(contacts, contacts.begin() + std::ssize(live.contacts.active), {}, &Contact::key);
    put.out.putCount(contacts.size());
    for (const Contact* contact : contacts) {
        put(contact->key.bodies);
        put(contact->key.hulls);
        put(std::uint8_t(contact->count));
        visitContact(*contact, put);
    }

    for (const auto& [id, link] : live.links.joints) {
        put(link.broken);
        put(link.phase.has_value());
        if (link.phase)
            put(*link.phase);
        visitLink(link, put);
    }
    put.out.putCount(live.links.hands.size());
    for (const auto& [hand, link] : live.links.hands) {
        put(hand);
        put(link.hand.body);
        visitHand(link.hand, put);
        visitLink(link, put);
    }
    put.out.putCount(live.links.keysDown.size());
    for (const QString& key : live.links.keysDown)
        put.out.putBlock(key.toUtf8());
    return put.out.bytes();
}

void restoreInto(LiveScene& live, const QByteArray& bytes, bool checkNumbers) {
    Taker take{{bytes, checkNumbers}, checkNumbers};
    takeBodies(live, take);
    takeContacts(live, take);
    takeLinks(live, take);
    ByteReader::require(take.in.atEnd());
}

} // namespace topple::solver
