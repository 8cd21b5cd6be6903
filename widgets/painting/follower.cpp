#include "widgets/painting/follower.h"

namespace topple {

Vec2 Follower::follow(std::optional<BodyId> id, const WorldState& state, const Bounds& view) {
    const Motion* motion = id ? state.motionOf(*id) : nullptr;
    const bool inView = std::exchange(body_, motion ? id : std::nullopt) == id && view.contains(position_);
    if (!motion)
        return {};
    const Vec2 from = inView ? position_ : view.center();
    position_ = motion->position;
    return position_ - from;
}

} // namespace topple
