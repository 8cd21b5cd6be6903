#pragma once

#include "model/physics/box2d/crowding.h"
#include "model/physics/common/input.h"
#include "model/scene/scene.h"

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

/// The shape that a fixture was made from. The live world's scene keeps it alive.
inline const Shape& shapeOf(b2Fixture* fixture) {
    return *std::bit_cast<const Shape*>(fixture->GetUserData().pointer);
}
inline Slot slotOf(b2Body* body) {
    return Slot(body->GetUserData().pointer);
}
/// Not for the mouse joint of a grab.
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
class LiveWorld {
public:
    /// Without any body or joint yet.
    explicit LiveWorld(const Scene& design);

    /// Takes over the design's world settings and table sizes. Its bodies and joints are left to the caller.
    void adopt(const Scene& design);

    void createBody(Slot slot, const Motion& motion);
    /// Brings over every property of Effect::Settings.
    void configureBody(Slot slot);
    void destroyBody(Slot slot);
    void shiftBodies(Slot first, Slot by);
    Motion motionOf(Slot slot) const;
    BodyId idOf(b2Body* body) const { return scene.bodies.atSlot(slotOf(body))->id; }

    /// Whether the joint of this slot belongs in the world, given the joints that are in it.
    bool wantsJoint(Slot slot) const;
    void createJoint(Slot slot);
    /// Does nothing if it is not in the world.
    void destroyJoint(Slot slot);
    /// Breaks each joint that pulls harder than it may, and its gears. Adds their ids to the list.
    void breakStrainedJoints(std::vector<JointId>& ids);

    void grab(const Grab& grab);
    void release(std::uint32_t hand);
    void setKey(const KeyChange& change);

    float engineStepsPerSecond() const { return float(scene.world.stepsPerSecond * scene.world.subSteps.value_or(1)); }

    Scene scene;
    WideFilter filter;
    b2World world{{0, 0}};
    b2Body* ground = nullptr;     ///< Stands for kWorld.
    std::vector<b2Body*> bodies;  ///< By slot.
    std::vector<b2Joint*> joints; ///< By slot; null also for a broken joint and an idle gear.
    std::set<Slot> broken;
    std::set<Slot> gears; ///< Idle ones too.
    std::map<std::uint32_t, b2MouseJoint*> hands;
    std::set<QString> keysDown;

private:
    b2Body* bodyOf(BodyId id) const;
    void driveMotor(Slot slot);

    std::set<Slot> breakable_;
    std::set<Slot> keyed_;
};

} // namespace topple
