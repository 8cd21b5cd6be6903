#include "model/physics/box2d/capture.h"

#include "model/core/byte_stream.h"
#include "model/core/text.h"
#include "model/physics/box2d/box2d_world.h"
#include "model/physics/box2d/internals.h"

namespace topple {
namespace {

template <class Node>
std::vector<Node*> oldestFirst(Node* newest) {
    std::vector<Node*> nodes;
    for (Node* node = newest; node; node = node->GetNext())
        nodes.push_back(node);
    std::ranges::reverse(nodes);
    return nodes;
}

void putVector(ByteWriter& out, b2Vec2 vector) {
    out.put(vector.x);
    out.put(vector.y);
}

void putFloats(ByteWriter& out, const internals::Floats& floats) {
    for (const float* value : floats)
        out.put(*value);
}

void putBodies(ByteWriter& out, Box2dWorld& world) {
    const internals::Tree tree = internals::treeOf(world.b2);
    out.putCount(tree.nodes.size());
    for (b2Body* body : oldestFirst(world.b2.GetBodyList())) {
        if (body == world.ground)
            continue;
        out.put(world.idOf(body));
        putVector(out, body->GetPosition());
        out.put(body->GetAngle());
        out.put(body->IsAwake());
        putFloats(out, internals::solverStateOf(*body));
        for (b2Fixture* fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
            for (const b2FixtureProxy& proxy : internals::proxiesOf(*fixture)) {
                const b2TreeNode& leaf = tree.nodes[proxy.proxyId];
                out.put(proxy.proxyId);
                putVector(out, leaf.aabb.lowerBound);
                putVector(out, leaf.aabb.upperBound);
                out.put(leaf.moved);
            }
        }
    }
}

/// The nodes in preorder, then the free list, then the move buffer.
void putBroadPhase(ByteWriter& out, const b2World& world) {
    const internals::Tree tree = internals::treeOf(world);
    std::vector<int32> pending;
    if (tree.root != b2_nullNode)
        pending.push_back(tree.root);
    while (!pending.empty()) {
        const b2TreeNode& node = tree.nodes[pending.back()];
        out.put(pending.back());
        pending.pop_back();
        if (!node.IsLeaf())
            pending.insert(pending.end(), {node.child2, node.child1});
    }
    for (int32 free = tree.freeList; free != b2_nullNode; free = tree.nodes[free].next)
        out.put(free);

    std::vector<int32> moved;
    std::ranges::copy_if(internals::moveBufferOf(world), std::back_inserter(moved), [](int32 id) { return id >= 0; });
    out.putCount(moved.size());
    for (const int32 proxy : moved)
        out.put(proxy);
}

void putContacts(ByteWriter& out, b2World& world) {
    out.putCount(world.GetContactCount());
    for (b2Contact* contact : oldestFirst(world.GetContactList())) {
        out.put(internals::proxiesOf(*contact->GetFixtureA())[contact->GetChildIndexA()].proxyId);
        out.put(internals::proxiesOf(*contact->GetFixtureB())[contact->GetChildIndexB()].proxyId);
        out.put(internals::flagsOf(*contact));
        const b2Manifold& manifold = *contact->GetManifold();
        out.put(std::uint8_t(manifold.pointCount));
        if (manifold.pointCount == 0)
            continue;
        out.put(std::uint8_t(manifold.type));
        putVector(out, manifold.localNormal);
        putVector(out, manifold.localPoint);
        for (const b2ManifoldPoint& point : std::span(manifold.points, manifold.pointCount)) {
            putVector(out, point.localPoint);
            out.put(point.normalImpulse);
            out.put(point.tangentImpulse);
            out.put(point.id.key);
        }
    }
}

void putJoints(ByteWriter& out, Box2dWorld& world) {
    out.putCount(world.keysDown.size());
    for (const std::string& key : world.keysDown) {
        const std::u16string units = toUtf16(key);
        out.putCount(units.size());
        for (const char16_t unit : units)
            out.put(unit);
    }
    out.putCount(world.broken.size());
    for (const Slot slot : world.broken)
        out.put(world.scene.joints.atSlot(slot)->id);

    out.putCount(world.b2.GetJointCount());
    for (b2Joint* joint : oldestFirst(world.b2.GetJointList())) {
        const bool isGrab = joint->GetType() == e_mouseJoint;
        out.put(isGrab);
        if (isGrab) {
            out.put(std::ranges::find_if(world.hands, [&](const auto& hand) { return hand.second == joint; })->first);
            out.put(world.idOf(joint->GetBodyB()));
        } else {
            out.put(world.scene.joints.atSlot(slotOf(joint))->id);
        }
        putFloats(out, internals::solverStateOf(*joint));
        putFloats(out, internals::creationStateOf(*joint));
    }
}

} // namespace

Bytes captureWorld(Box2dWorld& world) {
    ByteWriter out;
    putBodies(out, world);
    putBroadPhase(out, world.b2);
    putContacts(out, world.b2);
    putJoints(out, world);
    out.put(internals::previousStepRateOf(world.b2));
    out.put(internals::newContactsFlagOf(world.b2));
    return out.bytes();
}

} // namespace topple
