#pragma once

#include "model/scene/joint.h"
#include "model/scene/shape.h"

#include <box2d/box2d.h>

// From valid model values to Box2D's objects.

namespace topple {

/// The fixtures point at the shape, and have no density: a body's mass is set as a whole.
void createFixtures(b2Body& body, const Shape& shape);

struct JointEnds {
    b2Body* bodyA = nullptr;
    b2Body* bodyB = nullptr;
    b2Joint* joint1 = nullptr; ///< For a gear.
    b2Joint* joint2 = nullptr;
};

/// Springs are tuned to the masses that the bodies have now.
b2Joint* buildJoint(b2World& world, const Joint& joint, const JointEnds& ends);

/// Does nothing to a joint that has no motor.
void setMotor(b2Joint& joint, bool enabled, float speed);

} // namespace topple
