#pragma once

#include "model/scene/world_state.h"

#include <deque>
#include <mutex>

namespace topple {

/// One value for each step from firstStep on; NaN for a step at which it was not measured.
struct Series {
    std::int64_t firstStep = 0;
    std::vector<float> values;

    std::int64_t lastStep() const { return firstStep + std::ssize(values) - 1; }
    /// NaN outside it.
    float at(std::int64_t step) const {
        return step >= firstStep && step <= lastStep() ? values[std::size_t(step - firstStep)]
                                                       : std::numeric_limits<float>::quiet_NaN();
    }
};

enum class Take : std::uint8_t { Present, Ghost };

/// What the design's plots and tracers need of every step of the run, the future of the playhead included, and of the
/// run before. Thread-safe.
class Recording {
public:
    /// Older values are dropped: an hour at 60 Hz.
    static constexpr std::int64_t kMaxSteps = 216'000;

    /// Cut to the steps from first to last.
    Series read(const Probe& probe, std::int64_t first, std::int64_t last, Take take = Take::Present) const;
    /// Changes when the past does: not as a run merely goes on or is replayed.
    std::uint64_t revision() const;

    // For the player.
    /// Forgets what the patch, which led to the design, has outdated. True if there is a past to fill in.
    bool follow(const Scene& design, const Patch& patch);
    bool isWanted() const;
    void record(std::int64_t step, const WorldState& state, Take take = Take::Present);
    void forgetAfter(std::int64_t step);
    void keepAsGhost();
    void clear();
    void takeOver(const Recording& other);

    /// The present take up to that step, or as much of its end as a file should hold.
    QByteArray capture(std::int64_t step) const;
    /// Bytes that make no sense give nothing.
    void restore(const QByteArray& bytes, std::int64_t step);

private:
    struct Values {
        std::int64_t firstStep = 0;
        std::deque<float> all;
    };
    struct Track {
        Probe probe;
        std::array<Values, 2> takes;
    };

    mutable std::mutex mutex_;
    std::vector<Track> tracks_;
    std::uint64_t revision_ = 0;
};

} // namespace topple
