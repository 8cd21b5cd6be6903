#pragma once

#include "model/scene/world_state.h"

#include <deque>
#include <mutex>

namespace topple {

/// One value for each step from firstStep on; NaN for a step at which it was not measured.
struct Series {
    Probe probe;
    std::int64_t firstStep = 0;
    std::vector<float> values;
};

/// The values of the design's plots at every step of the run, the future of the playhead included. Thread-safe.
class Recording {
public:
    /// Older values are dropped: an hour at 60 Hz.
    static constexpr std::int64_t kMaxSteps = 216'000;

    /// One series for each plot, in the design's order, cut to the steps from first to last.
    std::vector<Series> read(std::int64_t first, std::int64_t last) const;

    // For the player.
    void follow(const std::vector<Probe>& probes);
    bool isWanted() const;
    void record(std::int64_t step, const WorldState& state);
    void forgetAfter(std::int64_t step);

private:
    struct Track {
        Probe probe;
        std::int64_t firstStep = 0;
        std::deque<float> values;
    };

    mutable std::mutex mutex_;
    std::vector<Track> tracks_;
};

} // namespace topple
