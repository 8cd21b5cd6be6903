#pragma once

#include "model/scene/state/world_state.h"

namespace topple {

/// Steps in which something was done to the run, or between which a recording lacks frames.
struct TimelineMarker {
    enum class Type : std::uint8_t { Edited, Handled, Gap };

    Type type = Type::Edited;
    std::int64_t first = 0;
    std::int64_t last = 0;
};

/// All that is shown of the simulation at one instant. Any thread may read it.
struct Frame {
    /// Never null. It stays the same object while nothing moves or changes, so compare pointers to skip work.
    std::shared_ptr<const WorldState> world;
    std::shared_ptr<const WorldState> ghost; ///< The previous run at this step, if there is one and it was asked for.

    std::int64_t step = 0;
    std::int64_t firstStep = 0; ///< The range that can be sought in.
    std::int64_t lastStep = 0;
    std::shared_ptr<const std::vector<TimelineMarker>> marks; ///< Never null.

    /// Counts scenes opened.
    std::uint64_t sceneNumber = 0;
    /// Changes whenever time jumps (open, Reset, seek), so that nothing is drawn as moving across the jump.
    std::uint64_t jumpNumber = 0;

    bool hasRecording = false; ///< The scene has frames of another program.
    bool isRecorded = false;   ///< This is one of them, and was not simulated here.
    bool running = false;
    bool atRest = false;                    ///< Everything sleeps, and frames come only a few times a second.
    std::optional<std::int64_t> seekTarget; ///< While a seek is still on its way there.
    double speed = 1;                       ///< Simulated seconds per second, as asked for.
    double realTimeFactor = 0;              ///< The same as achieved; 0 while paused.
    double stepMilliseconds = 0;

    double time() const { return world->scene.timeAt(step); }
    /// The state that edits of motion apply to. It is null where they change the design's start.
    const WorldState* now() const { return step > 0 || isRecorded ? world.get() : nullptr; }
    bool inPast() const { return step < lastStep; }
};

using FramePtr = std::shared_ptr<const Frame>;

} // namespace topple
