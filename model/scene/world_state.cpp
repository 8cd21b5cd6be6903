#include "model/scene/world_state.h"

namespace topple {

const Motion* WorldState::motionOf(BodyId id) const {
    const auto slot = scene.bodies.slotOf(id);
    return slot ? &motions[*slot] : nullptr;
}

const JointReading* WorldState::readingOf(JointId id) const {
    const auto slot = scene.joints.slotOf(id);
    return slot ? &joints[*slot] : nullptr;
}

Transform WorldState::transformOf(BodyId id) const {
    const Motion* motion = motionOf(id);
    return motion ? motion->transform() : Transform();
}

Moment WorldState::moment(std::int64_t step) const {
    Moment moment{.step = step};
    for (Slot slot = 0; slot < scene.bodies.slotCount(); ++slot) {
        if (const Body* body = scene.bodies.atSlot(slot); body && body->moves())
            moment.bodies.push_back({body->id, motions[slot]});
    }
    for (const Joint& joint : scene.joints) {
        if (readingOf(joint.id)->broken)
            moment.brokenJoints.push_back(joint.id);
    }
    return moment;
}

WorldState WorldState::of(const Scene& design, const Moment& moment) {
    WorldState state{.scene = design};
    state.motions.resize(design.bodies.slotCount());
    state.joints.resize(design.joints.slotCount());
    std::vector<MassData> masses(design.bodies.slotCount());
    for (Slot slot = 0; slot < design.bodies.slotCount(); ++slot) {
        if (const Body* body = design.bodies.atSlot(slot)) {
            state.motions[slot] = body->start;
            masses[slot] = massOf(*body);
        }
    }
    state.masses = std::make_shared<const std::vector<MassData>>(std::move(masses));
    for (const auto& [id, motion] : moment.bodies) {
        if (const auto slot = design.bodies.slotOf(id); slot && design.bodies.atSlot(*slot)->moves())
            state.motions[*slot] = motion;
    }
    for (const JointId id : moment.brokenJoints) {
        if (const auto slot = design.joints.slotOf(id))
            state.joints[*slot].broken = true;
    }
    return state;
}

} // namespace topple
