#include "model/physics/common/dynamics.h"

#include <QObject>

namespace topple {

Halt haltForCrowd(const Scene& scene, std::vector<BodyId> bodies) {
    std::ranges::sort(bodies);
    bodies.erase(std::ranges::unique(bodies).begin(), bodies.end());
    return {
        QObject::tr("too many shapes overlap on one spot to be simulated; spread out %1").arg(describe(bodies, scene)),
        std::move(bodies)};
}

Halt haltForRunaways(const Scene& scene, std::vector<BodyId> bodies) {
    return {QObject::tr("%1 ran away: a position, angle or speed leapt past 1,000,000 or stopped being a number")
                .arg(describe(bodies, scene)),
            std::move(bodies)};
}

bool isSound(const Motion& motion) {
    constexpr float kReach = 1.1F * kWorldLimit;
    return std::abs(motion.position.x) <= kReach && std::abs(motion.position.y) <= kReach &&
           std::abs(motion.angle) <= kReach && isWithinWorld(motion.linearVelocity) &&
           std::abs(motion.angularVelocity) <= kWorldLimit;
}

bool isWithinWorld(Vec2 point) {
    return std::abs(point.x) <= kWorldLimit && std::abs(point.y) <= kWorldLimit;
}

Grip::Grip(float load) {
    constexpr float kHertz = 5;
    constexpr float kDampingRatio = 0.7F;
    constexpr float kHardestPull = 1000; // m/s²
    spring = springOf(kHertz, kDampingRatio, load, 0);
    maxForce = kHardestPull * load;
}

MotorDrive::MotorDrive(const Joint& joint, const std::set<QString>& keysDown)
    : isOn(joint.enableMotor), speed(joint.motorSpeed) {
    if (!joint.hasKeys())
        return;
    const int direction = int(keysDown.contains(joint.forwardKey)) - int(keysDown.contains(joint.reverseKey));
    isOn = isOn && (direction != 0 || joint.brakeWhenIdle);
    speed = direction == 0 ? 0 : float(direction) * speed;
}

Effect effectOnBody(const Change<Body>& change) {
    if (!change.before || !change.after || change.before->shapes.size() != change.after->shapes.size())
        return Effect::Rebuild;
    Effect effect = effectOfChange(*change.before, *change.after);
    for (std::size_t i = 0; i < change.after->shapes.size(); ++i)
        effect = std::max(effect, effectOfChange(change.before->shapes[i], change.after->shapes[i]));
    return effect;
}

} // namespace topple
