#pragma once

#include "model/physics/common/backend.h"
#include "model/scene/items/joint.h"
#include "model/scene/items/shape.h"

#include <box2d/box2d.h>

// These functions make Box2D's objects from valid items of a scene.

namespace topple {

/// The fixtures point at the shape, and have no density: a body's mass is set as a whole.
void createFixtures(b2Body& body, const Shape& shape);

struct JointEnds {
    b2Body* bodyA = nullptr;
    b2Body* bodyB = nullptr;
    b2Joint* joint1 = nullptr; ///< Only a gear has these two.
    b2Joint* joint2 = nullptr;
};

/// Springs are tuned to the masses that the bodies have now.
b2Joint* buildJoint(b2World& world, const Joint& joint, const JointEnds& ends);

/// Does nothing to a joint that has no motor. Box2D wakes the bodies if the drive has changed.
void setMotor(b2Joint& joint, const MotorDrive& drive);

} // namespace topple
