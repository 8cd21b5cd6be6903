#include "io/formats/topple/typed_defaults.h"

#include "model/edit/joints/joint_strength.h"

namespace topple {
namespace {

constexpr std::array<std::pair<std::string_view, float Joint::*>, 4> kStrengths{
    {{"maxMotorTorque", &Joint::maxMotorTorque},
     {"maxMotorForce", &Joint::maxMotorForce},
     {"maxForce", &Joint::maxForce},
     {"maxTorque", &Joint::maxTorque}}};

} // namespace

bool sleepsWithVelocity(const Body& body) {
    return !body.start.awake && (body.start.linearVelocity != Vec2{} || body.start.angularVelocity != 0);
}

void completeJoint(Joint& joint, const Json& json, const Scene& scene) {
    const auto lacks = [&](std::string_view key) { return findProperty(joint, key) && !json[key].hasValue(); };
    const auto has = [&](std::string_view key) { return findProperty(joint, key) && json[key].hasValue(); };
    const Motion a = scene.startOf(joint.bodyA);
    const Motion b = scene.startOf(joint.bodyB);
    if (joint.type != JointType::Distance && joint.type != JointType::Pulley) {
        if (lacks("anchorA") && (has("anchorB") || joint.bodyB != kWorld))
            joint.anchorA = a.transform().toLocal(b.transform().toWorld(joint.anchorB));
        else if (lacks("anchorB"))
            joint.anchorB = b.transform().toLocal(a.transform().toWorld(joint.anchorA));
    }
    const Vec2 worldA = a.transform().toWorld(joint.anchorA);
    const Vec2 worldB = b.transform().toWorld(joint.anchorB);
    const auto fill = [&](std::string_view key, auto& field, auto value) {
        if (lacks(key))
            field = value;
    };
    fill("referenceAngle", joint.referenceAngle, b.angle - a.angle);
    fill("angularOffset", joint.angularOffset, b.angle - a.angle);
    fill("linearOffset", joint.linearOffset, a.transform().toLocal(b.position));
    fill("length", joint.length, distance(worldA, worldB));
    fill("maxLength", joint.maxLength, std::max(joint.length, joint.minLength));
    fill("lengthA", joint.lengthA, distance(worldA, joint.groundAnchorA));
    fill("lengthB", joint.lengthB, distance(worldB, joint.groundAnchorB));
    fill("enableLimit", joint.enableLimit,
         has("lowerLimit") || has("upperLimit") || has("minLength") || has("maxLength"));
    fill("enableMotor", joint.enableMotor, has("motorSpeed"));
    fill("axis", joint.axis, joint.type == JointType::Wheel ? Vec2{0, 1} : Vec2{1, 0});
}

std::set<std::string_view> keysImpliedByBodies(const Joint& joint, const Json& json, int fileVersion) {
    std::set<std::string_view> keys{"anchorA", "anchorB",   "referenceAngle", "angularOffset", "linearOffset",
                                    "length",  "maxLength", "lengthA",        "lengthB"};
    for (const auto& strength : kStrengths) {
        if (fileVersion >= 3)
            keys.insert(strength.first);
    }
    std::erase_if(keys, [&](std::string_view key) { return !findProperty(joint, key) || json[key].hasValue(); });
    return keys;
}

void applyEditorDefaults(Shape& shape, const Json& json) {
    if (shape.sensor && !json["density"].hasValue())
        shape.density = 0;
}

void applyEditorDefaults(Body& body, const Json& json) {
    if (!body.path.points.empty() && !json["type"].hasValue())
        body.type = BodyType::Kinematic;
    body.start.awake = !json[kStartsAsleepKey].toBool(false) && (body.start.awake || sleepsWithVelocity(body));
}

void applyEditorDefaults(Scene& scene, std::span<const std::pair<Json, JointId>> joints) {
    std::optional<AssemblyWeights> weights; // A saved file leaves nothing out, and so never needs them.
    for (const auto& typed : joints) {
        Joint joint = *scene.joints.find(typed.second);
        const auto lacks = [&](std::string_view key) {
            return !typed.first[key].hasValue() && findProperty(joint, key);
        };
        const auto fill = [&](std::string_view key, float Joint::* setting) {
            if (!lacks(key))
                return;
            if (!weights)
                weights.emplace(scene);
            Joint sized = joint;
            sizeMotor(scene, weights->of(joint.bodyA, joint.bodyB), sized);
            joint.*setting = std::min(sized.*setting, float(findProperty(joint, key)->maximum));
        };
        const bool hasKey = !joint.forwardKey.empty() || !joint.reverseKey.empty();
        joint.enableMotor |= hasKey && lacks("enableMotor");
        if (hasKey)
            fill("motorSpeed", &Joint::motorSpeed);
        if (joint.enableMotor || joint.type == JointType::Motor || joint.type == JointType::Friction) {
            for (const auto& [key, setting] : kStrengths)
                fill(key, setting);
        }
        if (joint != *scene.joints.find(joint.id))
            scene.joints.put(std::move(joint));
    }
}

} // namespace topple
