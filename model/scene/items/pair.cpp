#include "model/scene/items/pair.h"

namespace topple {

ContactMaterial::ContactMaterial(const Shape& a, const Shape& b, const Pair* pair)
    : friction(pair ? pair->friction : frictionBetween(a, b)),
      staticFriction(pair ? pair->staticFriction.value_or(friction)
                          : std::sqrt(a.staticFriction.value_or(a.friction) * b.staticFriction.value_or(b.friction))),
      restitution(pair && pair->restitution ? *pair->restitution : restitutionBetween(a, b)) {
    constexpr float kStickyFriction = 100; // Nothing slides or bounces off before the step ends and the two are joined.
    if (a.sticky || b.sticky)
        friction = staticFriction = kStickyFriction, restitution = 0;
}

} // namespace topple
