#include "model/physics/box2d/whole_turns.h"

#include "model/physics/box2d/internals.h"
#include "model/scene/structure.h"

#include <unordered_set>

namespace topple {
namespace {

std::unordered_set<b2Body*> bodiesTurningWith(const Box2dWorld& world, b2Body& body) {
    std::unordered_set<b2Body*> group{&body};
    for (std::vector<b2Body*> pending{&body}; !pending.empty();) {
        b2Body* member = pending.back();
        pending.pop_back();
        if (member->GetType() == b2_staticBody)
            return {};
        for (const b2JointEdge* edge = member->GetJointList(); edge; edge = edge->next) {
            if (edge->joint->GetType() != e_mouseJoint &&
                countsWholeTurns(*world.scene.joints.atSlot(slotOf(edge->joint))) && group.insert(edge->other).second)
                pending.push_back(edge->other);
        }
    }
    return group;
}

} // namespace

void dropWholeTurns(Box2dWorld& world, b2Body& body) {
    constexpr double kTurn = 2 * std::numbers::pi;
    const std::unordered_set<b2Body*> group = bodiesTurningWith(world, body);
    if (group.empty())
        return;
    const auto [least, most] = std::ranges::minmax(group, {}, &b2Body::GetAngle);
    const double shift = -kTurn * std::round((double(least->GetAngle()) + most->GetAngle()) / 2 / kTurn);
    for (b2Body* member : world.bodies) {
        if (group.contains(member))
            member->SetTransform(member->GetPosition(), float(member->GetAngle() + shift));
    }
    const auto shiftOf = [&](b2Joint* joint) {
        const int sign = int(group.contains(joint->GetBodyB())) - int(group.contains(joint->GetBodyA()));
        return joint->GetType() == e_revoluteJoint ? sign * shift : 0;
    };
    for (const Slot slot : world.gears) {
        if (auto* gear = static_cast<b2GearJoint*>(world.joints[slot])) {
            float& phase = *internals::creationStateOf(*gear).front();
            phase = float(phase + shiftOf(gear->GetJoint1()) + gear->GetRatio() * shiftOf(gear->GetJoint2()));
        }
    }
}

} // namespace topple
