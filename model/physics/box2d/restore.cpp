#include "model/physics/box2d/capture.h"

#include "model/core/byte_stream.h"
#include "model/physics/box2d/internals.h"
#include "model/physics/box2d/surfaces.h"

namespace topple {
namespace {

/// Centres and boxes lie some way out from a body's origin, so their limit is wider than the world's.
constexpr float kCoordinateLimit = 4 * kWorldLimit;

/// Reads what captureWorld wrote. Indices from here reach raw memory, so each is checked before it is used.
class Restorer {
public:
    Restorer(Box2dWorld& world, const Bytes& bytes, bool checkNumbers) : world_(world), in_(bytes, checkNumbers) {}

    void run() {
        takeBodies();
        takeTree();
        takeMoveBuffer();
        takeContacts();
        takeJoints();
        // These come last, as making a joint flags contacts and setting a motor wakes bodies.
        for (const auto& [contact, flags] : contactFlags_)
            internals::setFlags(*contact, flags);
        for (const SavedBody& saved : bodies_) {
            saved.body->SetAwake(saved.awake);
            const internals::Floats fields = internals::solverStateOf(*saved.body);
            for (std::size_t i = 0; i < fields.size(); ++i)
                *fields[i] = bodyFloats_[saved.firstFloat + i];
        }
        internals::previousStepRateOf(world_.b2) = in_.takeFloat(kWorldLimit);
        internals::newContactsFlagOf(world_.b2) = in_.takeFlag();
        require(in_.atEnd());
    }

private:
    struct SavedBody {
        b2Body* body;
        bool awake;
        std::size_t firstFloat;
    };

    static void require(bool condition) { ByteReader::require(condition); }

    b2Vec2 takeVector(float limit = kCoordinateLimit) {
        const float x = in_.takeFloat(limit);
        return {x, in_.takeFloat(limit)};
    }

    template <class Item>
    Slot takeSlot(const Table<Item>& table) {
        const auto slot = table.slotOf(in_.take<typename Table<Item>::Id>());
        require(slot.has_value());
        return *slot;
    }

    int32 takeNodeId() {
        const auto id = in_.take<int32>();
        require(id >= 0 && std::size_t(id) < nodes_.size());
        return id;
    }

    int32 takeLeafId() {
        const int32 id = takeNodeId();
        require(nodes_[id].userData != nullptr);
        return id;
    }

    void takeBodies() {
        b2TreeNode blank{};
        blank.child1 = blank.child2 = blank.parent = b2_nullNode;
        nodes_.assign(in_.takeCount(), blank);
        require(!nodes_.empty());
        for (std::size_t i = 0; i < world_.scene.bodies.size(); ++i) {
            const Slot slot = takeSlot(world_.scene.bodies);
            require(!world_.bodies[slot]);
            const Vec2 position = fromBox2d(takeVector(kWorldLimit));
            internals::uprootTree(world_.b2);
            world_.createBody(slot, {position, in_.takeFloat(kWorldLimit)});
            b2Body& body = *world_.bodies[slot];
            bodies_.push_back({&body, in_.takeFlag(), bodyFloats_.size()});
            for (std::size_t left = internals::solverStateOf(body).size(); left > 0; --left)
                bodyFloats_.push_back(in_.takeFloat(kCoordinateLimit));
            for (b2Fixture* fixture = body.GetFixtureList(); fixture; fixture = fixture->GetNext()) {
                for (b2FixtureProxy& proxy : internals::proxiesOf(*fixture))
                    takeLeaf(proxy);
            }
        }
    }

    void takeLeaf(b2FixtureProxy& proxy) {
        proxy.proxyId = takeNodeId();
        b2TreeNode& leaf = nodes_[proxy.proxyId];
        require(!leaf.userData);
        leaf.userData = &proxy;
        leaf.aabb.lowerBound = takeVector();
        leaf.aabb.upperBound = takeVector();
        leaf.moved = in_.takeFlag();
        ++leafCount_;
    }

    void takeTree() {
        std::vector<bool> seen(nodes_.size());
        const auto takeUnseen = [&] {
            const int32 id = takeNodeId();
            require(!seen[id]);
            seen[id] = true;
            return id;
        };
        std::vector<int32> preorder(leafCount_ == 0 ? 0 : 2 * leafCount_ - 1);
        require(preorder.size() <= nodes_.size());
        std::ranges::generate(preorder, takeUnseen);

        // Read backwards, each inner node finds its two finished subtrees on the stack.
        std::vector<int32> subtrees;
        for (auto id = preorder.rbegin(); id != preorder.rend(); ++id) {
            if (b2TreeNode& node = nodes_[*id]; !node.userData) {
                require(subtrees.size() >= 2);
                node.child1 = subtrees.back();
                node.child2 = subtrees[subtrees.size() - 2];
                subtrees.resize(subtrees.size() - 2);
                b2TreeNode& first = nodes_[node.child1];
                b2TreeNode& second = nodes_[node.child2];
                first.parent = second.parent = *id;
                node.height = 1 + std::max(first.height, second.height);
                node.aabb.Combine(first.aabb, second.aabb);
            }
            subtrees.push_back(*id);
        }
        require(subtrees.size() <= 1);

        internals::Tree tree{nodes_, subtrees.empty() ? b2_nullNode : subtrees.front()};
        int32* link = &tree.freeList;
        for (std::size_t i = preorder.size(); i < nodes_.size(); ++i) {
            b2TreeNode& node = nodes_[*link = takeUnseen()];
            require(!node.userData);
            node.height = -1;
            link = &node.next;
        }
        internals::replaceTree(world_.b2, tree);
    }

    void takeMoveBuffer() {
        std::vector<int32> moved(in_.takeCount());
        std::ranges::generate(moved, [this] { return takeLeafId(); });
        internals::setMoveBuffer(world_.b2, moved);
    }

    /// Contacts come before the joints and bypass the filter, as one may still be waiting to be filtered out.
    void takeContacts() {
        world_.b2.SetContactFilter(nullptr);
        const std::size_t count = in_.takeCount();
        for (std::size_t i = 0; i < count; ++i) {
            auto& a = *static_cast<b2FixtureProxy*>(nodes_[takeLeafId()].userData);
            auto& b = *static_cast<b2FixtureProxy*>(nodes_[takeLeafId()].userData);
            const bool isSensor = a.fixture->IsSensor() || b.fixture->IsSensor();
            require(isSensor || a.fixture->GetBody()->GetType() == b2_dynamicBody ||
                    b.fixture->GetBody()->GetType() == b2_dynamicBody);
            internals::addPair(world_.b2, a, b);
            require(std::size_t(world_.b2.GetContactCount()) == i + 1);
            b2Contact& contact = *world_.b2.GetContactList();
            contactFlags_.emplace_back(&contact, in_.take<std::uint8_t>());
            internals::setFlags(contact, contactFlags_.back().second);
            takeManifold(*contact.GetManifold());
            takeSurfaceSpeed(contact);
            require((contact.GetManifold()->pointCount > 0) == (contact.IsTouching() && !isSensor));
        }
        world_.b2.SetContactFilter(&world_.filter);
    }

    void takeManifold(b2Manifold& manifold) {
        manifold.pointCount = in_.take<std::uint8_t>();
        require(manifold.pointCount <= b2_maxManifoldPoints);
        if (manifold.pointCount == 0)
            return;
        const auto type = in_.take<std::uint8_t>();
        require(type <= b2Manifold::e_faceB);
        manifold.type = b2Manifold::Type(type);
        manifold.localNormal = takeVector();
        manifold.localPoint = takeVector();
        for (b2ManifoldPoint& point : std::span(manifold.points, manifold.pointCount)) {
            point.localPoint = takeVector();
            point.normalImpulse = in_.takeFloat();
            point.tangentImpulse = in_.takeFloat();
            point.id.key = in_.take<uint32>();
        }
    }

    void takeJoints() {
        for (std::size_t left = in_.takeCount(); left > 0; --left) {
            std::u16string key(in_.takeCount(), u' ');
            std::ranges::generate(key, [this] { return in_.take<char16_t>(); });
            if (!key.empty())
                world_.keysDown.insert(fromUtf16(key));
        }
        for (std::size_t left = in_.takeCount(); left > 0; --left)
            world_.broken.insert(takeSlot(world_.scene.joints));
        for (std::size_t left = in_.takeCount(); left > 0; --left) {
            b2Joint& joint = in_.takeFlag() ? takeGrab() : takeJoint();
            for (const internals::Floats& fields :
                 {internals::solverStateOf(joint), internals::creationStateOf(joint)}) {
                for (float* field : fields)
                    *field = in_.takeFloat();
            }
        }
        for (Slot slot = 0; slot < world_.scene.joints.slotCount(); ++slot) {
            require(world_.wantsJoint(slot) == (world_.joints[slot] != nullptr));
            if (const Joint* joint = world_.scene.joints.atSlot(slot); joint && joint->type == JointType::Gear)
                world_.gears.insert(slot);
        }
    }

    b2Joint& takeGrab() {
        const auto hand = in_.take<std::uint32_t>();
        const auto body = in_.take<BodyId>();
        require(!world_.hands.contains(hand) && isPushable(world_.scene.bodies.find(body)));
        world_.grab({hand, body, {}});
        return *world_.hands[hand];
    }

    b2Joint& takeJoint() {
        const Slot slot = takeSlot(world_.scene.joints);
        require(!world_.joints[slot] && world_.wantsJoint(slot));
        world_.createJoint(slot);
        return *world_.joints[slot];
    }

    Box2dWorld& world_;
    ByteReader in_;
    std::vector<b2TreeNode> nodes_;
    std::size_t leafCount_ = 0;
    std::vector<SavedBody> bodies_;
    std::vector<float> bodyFloats_;
    std::vector<std::pair<b2Contact*, std::uint8_t>> contactFlags_;
};

} // namespace

std::unique_ptr<Box2dWorld> restoreWorld(const Scene& design, const Bytes& bytes, bool checkNumbers) {
    auto world = std::make_unique<Box2dWorld>(design);
    Restorer(*world, bytes, checkNumbers).run();
    return world;
}

} // namespace topple
