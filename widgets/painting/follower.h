#pragma once

#include "model/scene/state/world_state.h"

namespace topple {

/// Moves a view along with a body, keeping the offset that the user has panned to.
class Follower {
public:
    /// Notes where the body is now, and returns how far the view must shift. The view moves with the body, or jumps to
    /// it if the body is newly followed or was out of sight.
    Vec2 follow(std::optional<BodyId> id, const WorldState& state, const Bounds& view) {
        const Motion* motion = id ? state.motionOf(*id) : nullptr;
        const bool inView = std::exchange(body_, motion ? id : std::nullopt) == id && view.contains(position_);
        if (!motion)
            return {};
        const Vec2 from = inView ? position_ : view.center();
        position_ = motion->position;
        return position_ - from;
    }

private:
    std::optional<BodyId> body_;
    Vec2 position_;
};

} // namespace topple
