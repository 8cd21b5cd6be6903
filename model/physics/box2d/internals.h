#pragma once

#include <box2d/box2d.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

// The one place that touches Box2D's non-public members: internals.cpp is compiled without access control.

namespace topple::internals {

using Floats = std::vector<float*>;

/// The inertia is about the centre; 0 keeps the body from turning. The body keeps its origin and its motion.
void setMass(b2Body& body, float mass, b2Vec2 localCenter, float inertia);
/// Makes the body resist forces and impulses as if it had so much more mass and inertia. Its weight stays.
void setAddedMass(b2Body& body, float mass, float inertia);
float inertiaOf(const b2Body& body);
/// Does not wake the body.
void setVelocities(b2Body& body, b2Vec2 linear, float angular);

/// What stepping changes in a body besides its transform, angle and awake flag.
Floats solverStateOf(b2Body& body);
/// What a joint carries from one step to the next, and what its reaction is worked out from.
Floats solverStateOf(b2Joint& joint);
/// What a gear or a grab fixed when it was made, and the scene does not say. Empty for other joints.
Floats creationStateOf(b2Joint& joint);

/// True for the headers of 2.4.2, which have no version number but one more member there.
bool gearHasTolerance();

/// The touching, enabled and filter flags.
std::uint8_t flagsOf(const b2Contact& contact);
void setFlags(b2Contact& contact, std::uint8_t flags);
/// Makes the contact unless it exists or is filtered out, even if neither body is dynamic.
void addPair(b2World& world, b2FixtureProxy& a, b2FixtureProxy& b);
float& previousStepRateOf(b2World& world);
/// Whether the next step begins by looking for new pairs.
bool& newContactsFlagOf(b2World& world);
/// Makes a world whose step was cut short safe to destroy.
void abandonStep(b2World& world);

/// Takes a step with the same bits as b2World::Step, but faster. Box2D walks all contacts once for each time of impact,
/// which is most of the work in a pile. Only the contacts of a static, kinematic or bullet body can have one, so for
/// that phase the world's list holds only those.
class QuickStep {
public:
    void take(b2World& world, float seconds, int velocityIterations, int positionIterations);
    /// Must follow each take(), also one that was cut short.
    void restoreList(b2World& world);

private:
    struct ListNode {
        b2Contact* contact;
        b2Contact* next;
        b2Contact* previous;
    };

    std::vector<ListNode> shortList_;
    std::optional<b2Contact*> longList_;
};

std::span<b2FixtureProxy> proxiesOf(b2Fixture& fixture);
/// The proxies whose pairs the next step looks for. It may hold b2BroadPhase::e_nullProxy.
std::span<const int32> moveBufferOf(const b2World& world);
void setMoveBuffer(b2World& world, std::span<const int32> proxies);

struct Tree {
    std::span<const b2TreeNode> nodes;
    int32 root = b2_nullNode;
    int32 freeList = b2_nullNode;
};

Tree treeOf(const b2World& world);
/// Makes the next insertion cost nothing. The tree is unsound until it is replaced.
void uprootTree(b2World& world);
void replaceTree(b2World& world, const Tree& tree);

void setRope(b2DistanceJoint& rope, b2Vec2 anchorA, float longest);

} // namespace topple::internals
