#pragma once

#include "model/history/player.h"

#include <future>

namespace topple {

/// A stretch of a run that can be exported while the editor shows something else.
struct KeptRun {
    std::shared_future<std::unique_ptr<Player>> player;
    std::int64_t firstStep = 0;
    std::int64_t lastStep = 0;
    std::optional<Bounds> area; ///< Without one, the scene's own is shown.
    bool withGhost = false;
};

} // namespace topple
