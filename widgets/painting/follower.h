#pragma once

#include "model/scene/world_state.h"

namespace topple {

/// Moves a view as a body moves, so that a pan stays in force.
class Follower {
public:
    /// Notes where the body is now. Returns how far the view must shift: with the body, or to it if it is a new one or
    /// was out of sight.
    Vec2 follow(std::optional<BodyId> id, const WorldState& state, const Bounds& view);

private:
    std::optional<BodyId> body_;
    Vec2 position_;
};

} // namespace topple
