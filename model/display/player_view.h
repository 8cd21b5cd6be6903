#pragma once

#include "model/scene/look.h"
#include "model/scene/state/world_state.h"

namespace topple {

// The rules of the view's settings for players: what a drag does, and where a moving camera looks.

bool isDraggable(const Body& body, const Scene& scene);
/// Whether a script may read the pointer. Otherwise a press beside the bodies is no input.
bool readsPointer(const Scene& scene);

/// A slingshot that is pulled from a body's centre of mass.
struct SlingPull {
    Vec2 center;
    Vec2 end;      ///< Towards the pointer, but no farther than the longest pull.
    Vec2 velocity; ///< What letting go adds to the body's.
};
/// Empty if the body is gone, or the point lies inside it, where letting go takes the shot back.
std::optional<SlingPull> slingPullOf(const WorldState& state, BodyId body, Vec2 point);
/// Adds the band and the flight of each slingshot that is being pulled.
void addSlingMarks(std::vector<Look>& marks, const WorldState& state);

/// Where the middle of the view may be, so that its area stays within the camera's limits. Empty without limits.
Bounds limitsOfCenter(const View& view);
/// Where the middle of the view belongs while a body is followed.
std::optional<Vec2> focusOf(const WorldState& state);
/// The view with the area and the followed body that a script has asked for.
View aimed(View view, const CameraAim& aim);

} // namespace topple
