#include "model/edit/joints/untwisting.h"

#include "model/scene/structure.h"

#include <unordered_set>

namespace topple {
namespace {

/// The other body's angle should be near this one's plus the difference.
struct AngleTie {
    BodyId other{};
    double difference = 0;
};

double restingDifference(const Joint& joint, const Draft& draft) {
    if (joint.type == JointType::Motor)
        return joint.angularOffset;
    if (joint.type != JointType::Revolute)
        return joint.referenceAngle;
    // A limit of more than a turn leaves a choice.
    const double middle = (double(joint.lowerLimit) + joint.upperLimit) / 2;
    const double slack = std::max(0.0, (double(joint.upperLimit) - joint.lowerLimit) / 2 - std::numbers::pi);
    const double present = draft.motionOf(joint.bodyB).angle - draft.motionOf(joint.bodyA).angle - joint.referenceAngle;
    return joint.referenceAngle + std::clamp(present, middle - slack, middle + slack);
}

void turnTowards(float& angle, double wanted) {
    constexpr double kTurn = 2 * std::numbers::pi;
    angle = float(angle + kTurn * std::round((wanted - angle) / kTurn));
}

} // namespace

void chooseWholeTurns(std::map<BodyId, float>& angles, const Draft& draft) {
    std::map<BodyId, std::vector<AngleTie>> ties;
    for (const Joint& joint : draft.scene.joints) {
        std::vector<AngleTie>& fromA = ties[joint.bodyA];
        std::vector<AngleTie>& fromB = ties[joint.bodyB];
        if (countsWholeTurns(joint)) {
            fromA.push_back({joint.bodyB, restingDifference(joint, draft)});
            fromB.push_back({joint.bodyA, -fromA.back().difference});
        }
    }
    std::unordered_set<BodyId> settled;
    const auto spreadFrom = [&](BodyId root, float angle) {
        for (std::vector pending{std::pair(root, angle)}; !pending.empty();) {
            const auto [id, from] = pending.back();
            pending.pop_back();
            for (const AngleTie& tie : ties.at(id)) {
                if (const auto open = angles.find(tie.other);
                    open != angles.end() && settled.insert(tie.other).second) {
                    turnTowards(open->second, from + tie.difference);
                    pending.emplace_back(*open);
                }
            }
        }
    };
    for (const auto& [id, unused] : ties) {
        if (!angles.contains(id))
            spreadFrom(id, draft.motionOf(id).angle);
    }
    for (auto& [id, angle] : angles) {
        if (ties.contains(id) && settled.insert(id).second) {
            turnTowards(angle, draft.motionOf(id).angle);
            spreadFrom(id, angle);
        }
    }
}

} // namespace topple
