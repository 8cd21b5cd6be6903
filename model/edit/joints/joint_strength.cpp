#include "model/edit/joints/joint_strength.h"

#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {

namespace {

/// A disc that turns about its middle has no weight of its own to lift.
bool turnsAsWheel(const Body* body, Vec2 axle) {
    return body && isWheelLike(*body) && distance(axle, body->shapes.front().center) < body->shapes.front().radius / 4;
}

} // namespace

std::size_t AssemblyWeights::assemblyIndexOf(BodyId seed) {
    if (const auto known = assemblyByBody_.find(seed); known != assemblyByBody_.end())
        return known->second;
    float mass = 0;
    for (const BodyId id : assemblyOf(scene_, std::array{seed}, neighbours_)) {
        assemblyByBody_[id] = masses_.size();
        mass += massOf(*scene_.bodies.find(id)).mass;
    }
    masses_.push_back(mass);
    return masses_.size() - 1;
}

float AssemblyWeights::of(BodyId a, BodyId b) {
    const std::size_t first = assemblyIndexOf(a);
    const std::size_t second = assemblyIndexOf(b);
    return (masses_[first] + (second == first ? 0 : masses_[second])) *
           std::max(kUsualGravity, length(scene_.world.gravity));
}

float leverOf(const Scene& scene, const Joint& joint) {
    const bool drivesA = joint.bodyB == kWorld;
    const Body* body = scene.bodies.find(drivesA ? joint.bodyA : joint.bodyB);
    return body ? std::max(0.01F, reachOf(*body) + length(drivesA ? joint.anchorA : joint.anchorB)) : 1;
}

void sizeMotor(const Scene& scene, float weight, Joint& joint) {
    using enum JointType;
    constexpr float kCruisingSpeed = 10;
    const float lever = leverOf(scene, joint);
    const Body* driven = scene.bodies.find(joint.bodyB);
    if (joint.type == Motor || joint.type == Friction) {
        joint.maxForce = roundish(weight * (joint.type == Motor ? 5 : 0.5F));
        joint.maxTorque = roundish(joint.maxForce * lever);
    } else if (joint.type == Prismatic) {
        joint.motorSpeed = 2;
        joint.maxMotorForce = roundish(3 * weight);
    } else if (joint.type == Wheel ||
               (joint.type == Revolute && joint.bodyA != kWorld && turnsAsWheel(driven, joint.anchorB))) {
        // Two such wheels climb 35 degrees; much more torque would throw the car on its back.
        joint.motorSpeed = -kPi * std::clamp(std::round(kCruisingSpeed / lever / kPi), 1.0F, 15.0F);
        joint.maxMotorTorque = roundish(0.3F * weight * lever);
    } else if (joint.type == Revolute) {
        joint.motorSpeed = -kPi / 2;
        joint.maxMotorTorque = roundish(3 * weight * lever);
    }
}

bool isWheelLike(const Body& body) {
    return !body.shapes.empty() && body.shapes.front().type == ShapeType::Circle;
}

} // namespace topple
