#include "model/edit/edit.h"

#include <map>

namespace topple {
namespace {

template <class Visit>
void forEachMotionField(const Visit& visit) {
    visit(&PartialMotion::x);
    visit(&PartialMotion::y);
    visit(&PartialMotion::angle);
    visit(&PartialMotion::velocityX);
    visit(&PartialMotion::velocityY);
    visit(&PartialMotion::angularVelocity);
    visit(&PartialMotion::awake);
}

} // namespace

PartialMotion PartialMotion::all(const Motion& motion) {
    return {motion.position.x,       motion.position.y,      motion.angle, motion.linearVelocity.x,
            motion.linearVelocity.y, motion.angularVelocity, motion.awake};
}

Motion PartialMotion::appliedTo(Motion motion) const {
    return {{x.value_or(motion.position.x), y.value_or(motion.position.y)},
            angle.value_or(motion.angle),
            {velocityX.value_or(motion.linearVelocity.x), velocityY.value_or(motion.linearVelocity.y)},
            angularVelocity.value_or(motion.angularVelocity),
            awake.value_or(true)};
}

PartialMotion PartialMotion::sameFieldsOf(const Motion& motion) const {
    PartialMotion result = all(motion);
    forEachMotionField([&](auto field) {
        if (!(this->*field))
            (result.*field).reset();
    });
    return result;
}

void Edit::append(const Edit& later) {
    std::map<BodyId, PartialMotion> merged;
    for (const auto& list : {std::span<const MotionEdit>(motions), std::span(later.motions)}) {
        for (const auto& [id, motion] : list)
            merged[id].overlay(motion);
    }
    design = later.design;
    motions.clear();
    for (const auto& [id, motion] : merged)
        motions.push_back({id, motion});
}

void PartialMotion::overlay(const PartialMotion& other) {
    forEachMotionField([&](auto field) {
        if (other.*field)
            this->*field = other.*field;
    });
}

} // namespace topple
