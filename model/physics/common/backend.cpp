#include "model/physics/common/backend.h"

#include "model/core/text.h"
#include "model/physics/common/tuning.h"

namespace topple {

Halt haltForCrowd(const Scene& scene, std::vector<BodyId> bodies) {
    std::ranges::sort(bodies);
    bodies.erase(std::ranges::unique(bodies).begin(), bodies.end());
    return {fmt::format("too many shapes overlap on one spot to be simulated; spread out {}", describe(bodies, scene)),
            std::move(bodies)};
}

Halt haltForRunaways(const Scene& scene, std::vector<BodyId> bodies) {
    return {fmt::format("{} ran away: a position, angle or speed leapt past 1,000,000 or stopped being a number",
                        describe(bodies, scene)),
            std::move(bodies)};
}

bool isBounded(const Motion& motion) {
    constexpr float kReach = 1.1F * kWorldLimit;
    return std::abs(motion.position.x) <= kReach && std::abs(motion.position.y) <= kReach &&
           std::abs(motion.angle) <= kReach && isWithinWorld(motion.linearVelocity) &&
           std::abs(motion.angularVelocity) <= kWorldLimit;
}

HandSpring::HandSpring(float load) {
    spring = springOf(tuning::kHandFrequency, tuning::kHandDampingRatio, load, 0);
    maxForce = tuning::kMaxHandAcceleration * load;
}

MotorDrive::MotorDrive(const Joint& joint, const std::set<std::string>& keysDown)
    : isOn(joint.enableMotor), speed(joint.motorSpeed) {
    if (!joint.hasKeys())
        return;
    const int direction = int(keysDown.contains(joint.forwardKey)) - int(keysDown.contains(joint.reverseKey));
    isOn = isOn && (direction != 0 || joint.brakeWhenIdle);
    speed = direction == 0 ? 0 : float(direction) * speed;
}

} // namespace topple
