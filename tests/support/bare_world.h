#pragma once

#include "model/physics/box2d/live_world.h"

namespace topple::test {

/// A scene's bodies and joints, with nothing around b2World::Step.
struct BareWorld {
    /// Box2D's own filter sees only 16 bits of a shape's.
    explicit BareWorld(const Scene& scene) : live(scene) {
        live.world.SetContactFilter(&ownFilter);
        for (Slot slot = 0; slot < scene.bodies.slotCount(); ++slot)
            live.createBody(slot, scene.bodies.atSlot(slot)->start);
        for (const bool gears : {false, true}) {
            for (Slot slot = 0; slot < scene.joints.slotCount(); ++slot) {
                if ((scene.joints.atSlot(slot)->type == JointType::Gear) == gears)
                    live.createJoint(slot);
            }
        }
    }
    void step() { live.world.Step(1.0F / 60, 8, 3); }

    b2ContactFilter ownFilter;
    LiveWorld live;
};

} // namespace topple::test
