#pragma once

#include "model/core/bytes.h"
#include "model/scene/state/world_state.h"

namespace topple {

/// Returns how many quantisation steps make a radian. A body that reaches farther needs finer steps.
std::uint32_t angleStepsOf(const Body& body);

/// Keeps the same estimate of every pose as the viewers do, and sends corrections that hold it within 2.5 mm of the
/// true pose. resources/viewer/poses.js is the matching decoder.
class PoseEncoder {
public:
    /// Starts the slot's estimate afresh, at the origin.
    void track(Slot slot, const Body& body);
    void forget(Slot slot);

    /// Advances the estimates by that many simulation steps, where 0 means a jump. The result is empty if no estimate
    /// changes.
    Bytes advance(const std::vector<Motion>& motions, std::int64_t steps);
    /// Encodes the estimates themselves, for a new viewer.
    Bytes keyframe() const;

private:
    struct Models;

    /// The estimate of x, y or the angle, in 64ths of a quantisation step.
    struct Axis {
        std::int64_t value = 0;
        std::int64_t velocity = 0; ///< The change in each simulation step.
        int lastCorrection = 0;    ///< Clamped to -2..2.
    };
    using AxisValues = std::array<double, 3>;
    struct Track {
        bool used = false;
        bool fresh = true;
        bool moving = false;
        double unitsPerRadian = 0;
        double reach = 0;
        std::array<Axis, 3> axes;
        AxisValues lastTruth{};

        AxisValues inUnits(const Motion& motion) const;
        /// Returns the largest distance that a point of the body moves between two poses, in metres.
        double gap(const AxisValues& a, const AxisValues& b) const;
        bool mayHold(const AxisValues& truth) const;
        /// Returns the corrections to add to the prediction, in quantisation steps.
        std::array<std::int64_t, 3> correctionsFor(const AxisValues& truth, std::int64_t span) const;
        void correct(const AxisValues& truth, std::int64_t span, Models& models);
    };

    std::vector<Track> tracks_; ///< Indexed by slot.
};

} // namespace topple
