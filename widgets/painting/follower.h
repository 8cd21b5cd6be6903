#pragma once

#include "model/display/player_view.h"
#include "model/scene/state/world_state.h"
#include "widgets/painting/render.h"

namespace topple {

/// Moves a view along with a followed body, keeping the offset that the user has panned to, and to where scripts aim.
class Follower {
public:
    /// Notes where the camera belongs now, and returns the area to show in place of the view, if that must change. The
    /// view moves with the body, or jumps to it if the body is newly followed or was out of sight.
    std::optional<Bounds> follow(const WorldState& state, const Bounds& view) {
        const std::optional<Vec2> focus = focusOf(state);
        const std::optional<BodyId> id = focus ? state.scene.view.follow : std::nullopt;
        const Vec2 from = std::exchange(body_, id) == id && view.contains(focus_) ? focus_ : view.center();
        focus_ = focus.value_or(focus_);
        hasJumped_ = std::exchange(aim_, state.camera) != state.camera;
        if (hasJumped_)
            return areaToShow(state);
        return focus && *focus != from ? std::optional(view + (*focus - from)) : std::nullopt;
    }

    /// Whether the last area was a script's new aim, which may have another size.
    bool hasJumped() const { return hasJumped_; }
    bool isAimedByScript() const { return aim_.has_value(); }

private:
    std::optional<BodyId> body_;
    Vec2 focus_;
    bool hasJumped_ = false;
    std::optional<CameraAim> aim_;
};

} // namespace topple
