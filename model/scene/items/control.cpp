#include "model/scene/items/control.h"

#include "model/core/text.h"
#include "model/scene/items/kinds.h"

namespace topple {

ItemRef Control::subject() const {
    return ofBody      ? ItemRef(*ofBody)
           : ofJoint   ? ItemRef(*ofJoint)
           : ofForce   ? ItemRef(*ofForce)
           : ofEmitter ? ItemRef(*ofEmitter)
                       : ItemRef();
}

float Control::nearestTo(float wanted) const {
    if (type != ControlType::Slider)
        return shareOf(wanted) < 0.5F ? minimum : maximum;
    if (step > 0) // As it reads, so that three steps of 0.1 make 0.3.
        wanted = float(roundedToDigits(minimum + std::round((double(wanted) - minimum) / step) * step, 6));
    return std::clamp(wanted, std::min(minimum, maximum), std::max(minimum, maximum));
}

Bounds Control::card() const {
    const float letters = type == ControlType::Slider ? std::max(float(characterCount(name)) + 10, 21.0F)
                                                      : float(characterCount(name)) + 2;
    const Vec2 half{std::max(3.0F, 0.31F * letters) * size, 1.7F * size};
    return {position - half, position + half};
}

Bounds Control::grip() const {
    const float half = type == ControlType::Switch ? 1.2F * size : card().size().x / 2 - 0.8F * size;
    return {position + Vec2{-half, -1.4F * size}, position + Vec2{half, -0.1F * size}};
}

} // namespace topple
