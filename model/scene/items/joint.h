#pragma once

#include "model/core/ids.h"
#include "model/scene/properties/extras.h"
#include "model/scene/properties/traits.h"

#include <optional>

namespace topple {

struct Motion;

inline constexpr std::size_t kMaxJoints = 500'000;

enum class JointType : std::uint8_t { Revolute, Prismatic, Distance, Weld, Wheel, Pulley, Gear, Friction, Motor };

/// Each type uses only its own fields; the property table says which.
struct Joint {
    JointId id{};
    std::string name;
    JointType type = JointType::Revolute;

    /// Unused by a gear, whose bodies are those of its joints: see Scene::bodiesOf.
    BodyId bodyA = kWorld;
    BodyId bodyB = kWorld;
    Vec2 anchorA; ///< In body A's frame.
    Vec2 anchorB; ///< In body B's frame.
    bool collideConnected = false;

    Vec2 axis{1, 0};          ///< Prismatic, wheel: in body A's frame.
    float referenceAngle = 0; ///< Revolute, prismatic, weld: B's angle minus A's at rest.

    /// A distance joint is a spring if isSpring(), else slack within its limits if it has them, else a rod.
    float length = 1;
    float minLength = 0;
    float maxLength = 1;

    bool enableLimit = false;
    float lowerLimit = 0; ///< Radians for a revolute joint, metres for a prismatic or wheel joint.
    float upperLimit = 0;

    bool enableMotor = false;
    float motorSpeed = 0;
    float maxMotorTorque = 0; ///< Revolute, wheel.
    float maxMotorForce = 0;  ///< Prismatic.
    /// Key names as Qt spells them portably ("Right", "A"). A motor with a key runs only while one is held.
    std::string forwardKey;
    std::string reverseKey;
    bool brakeWhenIdle = false;

    /// A spring has one of these two. The frequency, in hertz, stays the same whatever the masses; the stiffness is in
    /// N/m, and for a weld in N·m/rad.
    float frequency = 0;
    float stiffness = 0;
    /// The two kinds of damping add up.
    float dampingRatio = 0;
    float damping = 0;

    Vec2 groundAnchorA; ///< Pulley, in the world's frame.
    Vec2 groundAnchorB;
    float lengthA = 1;
    float lengthB = 1;
    float ratio = 1; ///< Pulley, gear.
    JointId joint1{};
    JointId joint2{};

    float maxForce = 0; ///< Friction, motor.
    float maxTorque = 0;
    Vec2 linearOffset; ///< Motor: B's origin in A's frame.
    float angularOffset = 0;
    float correctionFactor = 0.3F;

    std::optional<float> breakForce; ///< Newtons.

    Extras extras;

    std::string speedFormula; ///< It takes the place of motorSpeed, unless it is empty.
    /// If not 0, a distance joint is a string that is wound on a wheel of this radius about anchor A. It winds in as
    /// the wheel turns counter-clockwise, or with a negative radius clockwise. It is just taut at the bodies' starts.
    float windRadius = 0;

    bool operator==(const Joint&) const = default;
    bool isSpring() const { return frequency > 0 || stiffness > 0; }
    bool isWound() const { return type == JointType::Distance && windRadius != 0; }
    bool hasKeys() const { return !forwardKey.empty() || !reverseKey.empty(); }
};

template <>
struct Traits<Joint> {
    static constexpr KindInfo info{"joint", "joints", kMaxJoints};
    static std::vector<Property<Joint>> properties();
    static Problems problems(const Joint& joint, const Scene& scene);
    static Look look(const Joint& joint, const Scene& scene);
};

/// Moves the joint's ends on one body to another body or pose, leaving the joint as it is in the world.
void rehome(Joint& joint, BodyId from, const Motion& fromPose, BodyId to, const Motion& toPose);

/// Moves all that the joint has in the world's frame by the pose.
Joint movedBy(Joint joint, const Pose& pose);

} // namespace topple
