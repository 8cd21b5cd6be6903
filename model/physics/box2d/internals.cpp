#include "model/physics/box2d/internals.h"

#include <algorithm>
#include <utility>

namespace topple::internals {
namespace {

constexpr uint32 kKeptContactFlags = b2Contact::e_touchingFlag | b2Contact::e_enabledFlag | b2Contact::e_filterFlag;

void append(Floats& floats, float& value) {
    floats.push_back(&value);
}
void append(Floats& floats, b2Vec2& value) {
    floats.insert(floats.end(), {&value.x, &value.y});
}
void append(Floats& floats, b2Vec3& value) {
    floats.insert(floats.end(), {&value.x, &value.y, &value.z});
}

template <class... Values>
Floats floatsIn(Values&... values) {
    Floats floats;
    constexpr std::size_t kBytes = (sizeof(Values) + ...);
    floats.reserve(kBytes / sizeof(float));
    (append(floats, values), ...);
    return floats;
}

} // namespace

void setMass(b2Body& body, float mass, b2Vec2 localCenter, float inertia) {
    body.m_mass = mass;
    body.m_invMass = mass > 0 ? 1 / mass : 0;
    body.m_I = inertia;
    body.m_invI = inertia > 0 ? 1 / inertia : 0;
    b2Sweep& sweep = body.m_sweep;
    if (sweep.localCenter == localCenter)
        return;
    const b2Vec2 oldCenter = sweep.c;
    sweep.localCenter = localCenter;
    sweep.c0 = sweep.c = b2Mul(body.m_xf, localCenter);
    body.m_linearVelocity += b2Cross(body.m_angularVelocity, sweep.c - oldCenter);
}

void setAddedMass(b2Body& body, float mass, float inertia) {
    body.m_invMass = 1 / (body.m_mass + mass);
    body.m_invI = body.m_I > 0 ? 1 / (body.m_I + inertia) : 0;
}

void setRope(b2DistanceJoint& rope, b2Vec2 anchorA, float longest) {
    rope.m_localAnchorA = anchorA;
    rope.m_minLength = b2_linearSlop;
    rope.m_maxLength = std::max(longest, 2 * b2_linearSlop);
}

float inertiaOf(const b2Body& body) {
    return body.m_I;
}

void setVelocities(b2Body& body, b2Vec2 linear, float angular) {
    body.m_linearVelocity = linear;
    body.m_angularVelocity = angular;
}

Floats solverStateOf(b2Body& body) {
    return floatsIn(body.m_sweep.c, body.m_sweep.c0, body.m_sweep.a0, body.m_linearVelocity, body.m_angularVelocity,
                    body.m_sleepTime);
}

Floats solverStateOf(b2Joint& joint) {
    switch (joint.GetType()) {
    case e_revoluteJoint: {
        auto& j = static_cast<b2RevoluteJoint&>(joint);
        return floatsIn(j.m_impulse, j.m_motorImpulse, j.m_lowerImpulse, j.m_upperImpulse);
    }
    case e_prismaticJoint: {
        auto& j = static_cast<b2PrismaticJoint&>(joint);
        return floatsIn(j.m_impulse, j.m_motorImpulse, j.m_lowerImpulse, j.m_upperImpulse, j.m_axis, j.m_perp);
    }
    case e_distanceJoint: {
        auto& j = static_cast<b2DistanceJoint&>(joint);
        return floatsIn(j.m_impulse, j.m_lowerImpulse, j.m_upperImpulse, j.m_u);
    }
    case e_wheelJoint: {
        auto& j = static_cast<b2WheelJoint&>(joint);
        return floatsIn(j.m_impulse, j.m_motorImpulse, j.m_springImpulse, j.m_lowerImpulse, j.m_upperImpulse, j.m_ax,
                        j.m_ay);
    }
    case e_pulleyJoint: {
        auto& j = static_cast<b2PulleyJoint&>(joint);
        return floatsIn(j.m_impulse, j.m_uB);
    }
    case e_gearJoint: {
        auto& j = static_cast<b2GearJoint&>(joint);
        return floatsIn(j.m_impulse, j.m_JvAC, j.m_JwA);
    }
    case e_frictionJoint: {
        auto& j = static_cast<b2FrictionJoint&>(joint);
        return floatsIn(j.m_linearImpulse, j.m_angularImpulse);
    }
    case e_motorJoint: {
        auto& j = static_cast<b2MotorJoint&>(joint);
        return floatsIn(j.m_linearImpulse, j.m_angularImpulse);
    }
    case e_weldJoint: return floatsIn(static_cast<b2WeldJoint&>(joint).m_impulse);
    case e_mouseJoint: return floatsIn(static_cast<b2MouseJoint&>(joint).m_impulse);
    default: return {};
    }
}

Floats creationStateOf(b2Joint& joint) {
    if (joint.GetType() == e_gearJoint)
        return floatsIn(static_cast<b2GearJoint&>(joint).m_constant);
    if (joint.GetType() != e_mouseJoint)
        return {};
    auto& j = static_cast<b2MouseJoint&>(joint);
    return floatsIn(j.m_localAnchorB, j.m_targetA, j.m_stiffness, j.m_damping, j.m_maxForce);
}

bool gearHasTolerance() {
    return []<class Gear>(Gear* gear) { return requires { gear->m_tolerance; }; }(static_cast<b2GearJoint*>(nullptr));
}

std::uint8_t flagsOf(const b2Contact& contact) {
    return contact.m_flags & kKeptContactFlags;
}

void setFlags(b2Contact& contact, std::uint8_t flags) {
    contact.m_flags = flags & kKeptContactFlags;
}

void addPair(b2World& world, b2FixtureProxy& a, b2FixtureProxy& b) {
    b2BodyType& type = a.fixture->m_body->m_type;
    const b2BodyType own = std::exchange(type, b2_dynamicBody);
    world.m_contactManager.AddPair(&a, &b);
    type = own;
}

float& previousStepRateOf(b2World& world) {
    return world.m_inv_dt0;
}

bool& newContactsFlagOf(b2World& world) {
    return world.m_newContacts;
}

void abandonStep(b2World& world) {
    b2StackAllocator& stack = world.m_stackAllocator;
    while (stack.m_entryCount > 0)
        stack.Free(stack.m_entries[stack.m_entryCount - 1].data);
    world.m_locked = false;
}

void QuickStep::take(b2World& world, float seconds, int velocityIterations, int positionIterations) {
    const bool continuous = std::exchange(world.m_continuousPhysics, false);
    world.Step(seconds, velocityIterations, positionIterations);
    world.m_continuousPhysics = continuous;
    if (!continuous)
        return;

    const auto stopsOthers = [](const b2Body* body) { return body->GetType() != b2_dynamicBody || body->IsBullet(); };
    b2Contact*& head = world.m_contactManager.m_contactList;
    shortList_.clear();
    for (b2Contact* contact = head; contact; contact = contact->m_next) {
        if (stopsOthers(contact->m_nodeA.other) || stopsOthers(contact->m_nodeB.other))
            shortList_.push_back({contact, contact->m_next, contact->m_prev});
    }
    longList_ = head;
    b2Contact** link = &head;
    for (const ListNode& entry : shortList_)
        *std::exchange(link, &entry.contact->m_next) = entry.contact;
    *link = nullptr;
    world.m_locked = true;
    world.SolveTOI({seconds, 1 / seconds, 1, velocityIterations, positionIterations, world.m_warmStarting});
    world.m_locked = false;
}

void QuickStep::restoreList(b2World& world) {
    if (!longList_)
        return;
    // Contacts that were made meanwhile stand before the short list, and now come before the long one.
    const b2Contact* firstOld = shortList_.empty() ? nullptr : shortList_.front().contact;
    b2Contact* lastNew = nullptr;
    b2Contact** link = &world.m_contactManager.m_contactList;
    for (; *link != firstOld; link = &lastNew->m_next)
        lastNew = *link;
    for (const ListNode& entry : shortList_) {
        entry.contact->m_next = entry.next;
        entry.contact->m_prev = entry.previous;
    }
    *link = *std::exchange(longList_, std::nullopt);
    if (*link)
        (*link)->m_prev = lastNew;
}

std::span<b2FixtureProxy> proxiesOf(b2Fixture& fixture) {
    return {fixture.m_proxies, std::size_t(fixture.m_proxyCount)};
}

std::span<const int32> moveBufferOf(const b2World& world) {
    const b2BroadPhase& broadPhase = world.m_contactManager.m_broadPhase;
    return {broadPhase.m_moveBuffer, std::size_t(broadPhase.m_moveCount)};
}

void setMoveBuffer(b2World& world, std::span<const int32> proxies) {
    b2BroadPhase& broadPhase = world.m_contactManager.m_broadPhase;
    broadPhase.m_moveCount = 0;
    for (const int32 proxy : proxies)
        broadPhase.BufferMove(proxy);
}

Tree treeOf(const b2World& world) {
    const b2DynamicTree& tree = world.m_contactManager.m_broadPhase.m_tree;
    return {{tree.m_nodes, std::size_t(tree.m_nodeCapacity)}, tree.m_root, tree.m_freeList};
}

void uprootTree(b2World& world) {
    world.m_contactManager.m_broadPhase.m_tree.m_root = b2_nullNode;
}

void replaceTree(b2World& world, const Tree& tree) {
    b2DynamicTree& live = world.m_contactManager.m_broadPhase.m_tree;
    b2Free(live.m_nodes);
    live.m_nodes = static_cast<b2TreeNode*>(b2Alloc(int32(tree.nodes.size_bytes())));
    std::ranges::copy(tree.nodes, live.m_nodes);
    live.m_nodeCapacity = int32(tree.nodes.size());
    live.m_nodeCount =
        int32(std::ranges::count_if(tree.nodes, [](const b2TreeNode& node) { return node.height >= 0; }));
    live.m_root = tree.root;
    live.m_freeList = tree.freeList;
}

} // namespace topple::internals
