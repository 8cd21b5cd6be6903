#pragma once

#include "model/core/bytes.h"
#include "model/scene/state/world_state.h"

#include <deque>
#include <mutex>

namespace topple {

/// One value for each step from firstStep on; NaN for a step at which it was not measured.
struct Series {
    std::int64_t firstStep = 0;
    std::vector<float> values;

    std::int64_t lastStep() const { return firstStep + std::ssize(values) - 1; }
    /// NaN for a step outside the series.
    float at(std::int64_t step) const {
        return step >= firstStep && step <= lastStep() ? values[std::size_t(step - firstStep)]
                                                       : std::numeric_limits<float>::quiet_NaN();
    }
};

/// The numbers that a design's plots and tracers need of every step of one take, also after its playhead. Thread-safe.
class Curves {
public:
    /// Older values are dropped. This is an hour at 60 Hz.
    static constexpr std::int64_t kMaxSteps = 216'000;

    /// The part of the probe's curve that lies from the first step to the last.
    Series read(const Probe& probe, std::int64_t first, std::int64_t last) const;
    /// Rises when recorded values change, and not when a run merely goes on or is replayed.
    std::uint64_t revision() const;
    bool empty() const;

    /// Keeps a curve for each probe of the design, to which the patch led. True if a curve is new and lacks its past.
    bool follow(const Scene& design, const Patch& patch);
    void record(std::int64_t step, const WorldState& state);
    void forgetAfter(std::int64_t step);
    void assign(const Curves& other);

    /// The values before that step, or as many of the latest as a file should hold.
    Bytes capture(std::int64_t step) const;
    /// Damaged bytes leave the curves without values.
    void restore(const Bytes& bytes, std::int64_t step);

private:
    struct Curve {
        Probe probe;
        std::int64_t firstStep = 0;
        std::deque<float> values;
    };

    mutable std::mutex mutex_;
    std::vector<Curve> curves_;
    std::uint64_t revision_ = 0;
};

} // namespace topple
