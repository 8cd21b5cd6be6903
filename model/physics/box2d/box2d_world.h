#pragma once

#include "model/physics/box2d/crowding.h"
#include "model/physics/common/backend.h"

#include <box2d/box2d.h>

#include <bit>
#include <map>
#include <set>

namespace topple {

inline b2Vec2 toBox2d(Vec2 v) {
    return {v.x, v.y};
}
inline Vec2 fromBox2d(b2Vec2 v) {
    return {v.x, v.y};
}

/// The shape that a fixture was made from. The world's scene keeps it alive.
inline const Shape& shapeOf(b2Fixture* fixture) {
    return *std::bit_cast<const Shape*>(fixture->GetUserData().pointer);
}
inline Slot slotOf(b2Body* body) {
    return Slot(body->GetUserData().pointer);
}
/// The joint must not be the mouse joint of a hand.
inline Slot slotOf(b2Joint* joint) {
    return Slot(joint->GetUserData().pointer);
}

/// Box2D's own filter has only 16 bits.
class WideFilter : public b2ContactFilter {
public:
    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override {
        if (!filtersCollide(shapeOf(a), shapeOf(b)))
            return false;
        crowdWatch.notePair(*a->GetBody(), *b->GetBody());
        return true;
    }

    CrowdWatch crowdWatch;
};

/// A Box2D world, and which of its objects stands for what in a scene. Every setting of those objects follows from the
/// scene alone, whatever edits led to it: that is why a capture needs to hold only what stepping changes.
class Box2dWorld : public SharedState {
public:
    /// The world has no body or joint yet.
    explicit Box2dWorld(const Scene& design);

    /// Gives Box2D the scene's world settings, and makes room for its bodies and joints.
    void applySettings();

    void createBody(Slot slot, const Motion& motion);
    /// Brings over every property of Effect::Settings.
    void configureBody(Slot slot);
    void destroyBody(Slot slot);
    Motion motionOf(Slot slot) const;
    BodyId idOf(b2Body* body) const { return scene.bodies.atSlot(slotOf(body))->id; }

    /// Whether the joint of this slot belongs in the world, given the joints that are in it.
    bool wantsJoint(Slot slot) const;
    void createJoint(Slot slot);
    /// Does nothing if it is not in the world.
    void destroyJoint(Slot slot);
    /// Breaks each joint that pulled too hard in the last sub-step, and its gears, and adds its id to the list. The
    /// solver goes by the mean force over a whole step instead.
    void breakStrainedJoints(std::vector<JointId>& ids);

    /// The hand is empty, and the body is pushable.
    void grab(const Grab& grab);

    /// Box2D has no wound string. So for each sub-step one becomes a rope from where it leaves its wheel, and is then
    /// given its own settings back.
    void windStrings(bool isForSubStep);

    float engineStepsPerSecond() const { return float(scene.world.stepsPerSecond * scene.world.subSteps.value_or(1)); }

    WideFilter filter;
    b2World b2{{0, 0}};
    b2Body* ground = nullptr;     ///< Stands for kWorld.
    std::vector<b2Body*> bodies;  ///< By slot.
    std::vector<b2Joint*> joints; ///< By slot; null also for a broken joint and an idle gear.
    std::set<Slot> broken;
    std::set<Slot> gears; ///< It lists the idle gears too.
    std::map<std::uint32_t, b2MouseJoint*> hands;

private:
    b2Body* bodyOf(BodyId id) const;

    std::set<Slot> breakable_;
    std::set<Slot> wound_;
};

} // namespace topple
