#pragma once

#include "model/edit/draft.h"
#include "model/edit/joints/joint_strength.h"

namespace topple {

/// A point in the world's frame, on a body or on kWorld.
struct Attachment {
    BodyId body = kWorld;
    Vec2 point;
};

/// A joint that holds the bodies as they are now, with forces that suit their masses. Not for a gear.
/// Revolute, weld, friction, prismatic and wheel joints sit at b's point; a prismatic joint slides as far as a's.
Joint jointBetween(const Draft& draft, JointType type, const Attachment& a, const Attachment& b);

/// A string without mass. An end on the rim of a circle, or on a circle with an axle, is wound on that.
Joint stringBetween(const Draft& draft, Attachment a, Attachment b);

/// An undamped spring in N/m that is stiff enough to carry what hangs on it.
Joint springBetween(const Draft& draft, const Attachment& a, const Attachment& b);

/// Gears two dynamic bodies at the ratio of their teeth, or else of their sizes. One that neither turns nor slides yet
/// is pinned to the world.
std::optional<JointId> addGear(Draft& draft, BodyId first, BodyId second);

/// A row of pinned links along the path, tied at each end to the body given for it. Returns the links.
std::vector<BodyId> addRope(Draft& draft, const Points& path, float linkLength, BodyId first,
                            std::optional<BodyId> last);

float pathLength(const Points& path);

bool canHaveMotor(const Joint& joint);
/// The pin or wheel joint on which a body turns, if any. A chassis does not turn on its wheels' joints.
std::optional<JointId> axleOf(const Scene& scene, BodyId body);
/// A motor that was off also gets the speed or strength that it lacks.
void switchMotorOn(Draft& draft, JointId id);
/// Switches the motor on and binds it to Left and Right, so that Right rolls a wheel to the right.
void driveWithArrowKeys(Draft& draft, JointId id);

} // namespace topple
