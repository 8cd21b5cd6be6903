#pragma once

#include "model/physics/common/input.h"
#include "model/scene/scene.h"

namespace topple {

class Timeline;

struct ControlMove {
    ControlId control{};
    float amount = 0; ///< In the units that the control shows.
};

/// Something that a player does when the run is at that step.
struct PlayerAction {
    std::int64_t step = 0;
    std::variant<Input, ControlMove> action;
    /// Set if the input's body is the only enabled one of its name. Where the input has kWorld, the name finds the
    /// body.
    std::string bodyName;
    int line = 0; ///< In the file that it was read from.
};

/// In the order of their steps.
using PlayThrough = std::vector<PlayerAction>;

struct RecordedPlay {
    PlayThrough actions;
    std::int64_t firstStep = 0;
    std::int64_t lastStep = 0;
    std::size_t editCount = 0; ///< Of the edits that were no moves of controls, which a play-through leaves out.
};

RecordedPlay recordedPlayOf(const Timeline& timeline);

/// Drops the actions before that step. A key, a grab or a pointer that they leave held is pressed again at that step,
/// as a saved moment holds none. The actions must be in order.
PlayThrough playThroughFrom(std::int64_t step, const PlayThrough& actions);

} // namespace topple
