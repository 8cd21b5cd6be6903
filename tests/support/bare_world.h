#pragma once

#include "model/physics/box2d/box2d_world.h"

namespace topple::test {

/// A scene's bodies and joints, with nothing around b2World::Step.
struct BareWorld {
    /// Box2D's own filter sees only 16 bits of a shape's.
    explicit BareWorld(const Scene& scene) : world(scene) {
        world.b2.SetContactFilter(&ownFilter);
        for (Slot slot = 0; slot < scene.bodies.slotCount(); ++slot)
            world.createBody(slot, scene.bodies.atSlot(slot)->start);
        for (const bool gears : {false, true}) {
            for (Slot slot = 0; slot < scene.joints.slotCount(); ++slot) {
                if ((scene.joints.atSlot(slot)->type == JointType::Gear) == gears)
                    world.createJoint(slot);
            }
        }
    }
    void step() { world.b2.Step(1.0F / 60, 8, 3); }

    b2ContactFilter ownFilter;
    Box2dWorld world;
};

} // namespace topple::test
