#pragma once

#include "model/history/player.h"

namespace topple {

/// How a run is filmed.
struct Shot {
    Bounds area; ///< At the first frame. It moves with the body that the scene follows.
    std::int64_t steps = 0;
    int framesPerSecond = 30;
    double speed = 1;
    bool withGhost = false;

    /// How many frames come before that step. Steps count from the start of the shot.
    std::int64_t framesBefore(std::int64_t step, const World& world) const {
        return std::int64_t(std::ceil(double(step) * framesPerSecond / (speed * world.stepsPerSecond) - 1e-6));
    }

    /// The player's step as it is to be shown.
    Frame frameOf(Player& player) const {
        while (player.fillIn() || (withGhost && player.advanceGhost())) {
        }
        return {.world = player.shownState(),
                .ghost = withGhost ? player.ghost() : nullptr,
                .step = player.step(),
                .lastStep = player.step(),
                .running = true};
    }
};

} // namespace topple
