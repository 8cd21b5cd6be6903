#pragma once

#include "model/workspace/request_queue.h"

namespace topple {

/// Says when the next step is due for a run to keep a speed in real time, and measures the speed that it achieves.
/// Speeds are in simulated seconds per second.
class Pacer {
public:
    double speed() const { return speed_; }
    double achievedSpeed() const { return achieved_; }
    Instant due() const { return due_; }

    /// Takes effect with the next restart().
    void setSpeed(double speed) { speed_ = speed; }

    /// Makes the step after that one due at the instant, and begins a new measurement there.
    void restart(Instant at, std::int64_t step) {
        due_ = measuredSince_ = at;
        measuredFromStep_ = step;
        achieved_ = speed_;
    }

    /// Notes that a step begins now. Time that the run is behind by more than the given lag is not made up.
    void beginStep(Instant now, int stepsPerSecond, Seconds mostLag) {
        due_ = std::max(due_, now - mostLag) + intervalAt(stepsPerSecond);
    }

    /// Renews the achieved speed, if enough time has passed to tell it.
    void measure(Instant now, std::int64_t step, int stepsPerSecond) {
        constexpr Seconds kShortestWindow{0.5};
        const Seconds window = now - measuredSince_;
        if (window <= std::max(kShortestWindow, 4 * intervalAt(stepsPerSecond)))
            return;
        achieved_ = std::min(speed_, double(step - measuredFromStep_ + 1) / stepsPerSecond / window.count());
        measuredSince_ = now;
        measuredFromStep_ = step;
    }

private:
    Seconds intervalAt(int stepsPerSecond) const { return Seconds{1 / (speed_ * stepsPerSecond)}; }

    double speed_ = 1;
    double achieved_ = 0;
    Instant due_;
    Instant measuredSince_;
    std::int64_t measuredFromStep_ = 0;
};

} // namespace topple
