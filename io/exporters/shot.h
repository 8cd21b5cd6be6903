#pragma once

#include "io/exporters/exporter.h"
#include "model/history/player.h"

namespace topple {

/// How a run is filmed.
struct Shot {
    Bounds area; ///< The area of the first frame. It moves with the body that the scene follows.
    std::int64_t steps = 0;
    int framesPerSecond = 30;
    double speed = 1;
    bool withGhost = false;

    /// Returns how many frames come before that step. Steps count from the start of the shot.
    std::int64_t framesBefore(std::int64_t step, const World& world) const {
        return std::int64_t(std::ceil(double(step) * framesPerSecond / (speed * world.stepsPerSecond) - 1e-6));
    }

    /// Returns the frame of the player's present step.
    Frame frameOf(Player& player) const {
        Frame frame = player.completeFrame(withGhost);
        frame.running = true;
        return frame;
    }
};

/// Writes one HTML file that replays the shot.
std::unique_ptr<Exporter> makeWebPage(const QString& path, const Shot& shot);

} // namespace topple
