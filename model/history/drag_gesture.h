#pragma once

#include "model/physics/common/input.h"
#include "model/scene/state/world_state.h"

namespace topple {

/// Turns a player's press, drag and release into the inputs that the scene asks for. The editor, the stream's server
/// and the runtime all use it, so a scene plays alike in each.
class DragGesture {
public:
    using Inputs = std::vector<Input>;

    explicit DragGesture(std::uint32_t hand = kLocalHand) : hand_(hand) {}

    /// The body is the one under the point, or kWorld. The anchor is the point in its frame, as the player saw it.
    Inputs press(const WorldState& state, Vec2 point, BodyId body, Vec2 anchor);
    Inputs move(Vec2 point);
    Inputs release(const WorldState& state);
    /// Lets go without a shot.
    Inputs cancel();

    bool isActive() const { return isGrab_ || isPointer_; }
    /// The body that is grabbed or pulled back, or kWorld.
    BodyId body() const { return body_; }
    bool isGrab() const { return isGrab_; }

private:
    std::uint32_t hand_;
    BodyId body_ = kWorld;
    Vec2 point_;
    bool isGrab_ = false;
    bool isPointer_ = false; ///< The run has been told of the pointer.
};

} // namespace topple
