#pragma once

#include "model/scene/world_state.h"

namespace topple {

/// How many quantisation steps make a radian: a body that reaches farther needs finer ones.
std::uint32_t angleStepsOf(const Body& body);

/// Keeps the same estimate of every pose as the viewers do, and sends corrections that hold it within 2.5 mm of the
/// truth. resources/viewer/poses.js is its mirror.
class PoseEncoder {
public:
    /// Starts the slot's estimate afresh, at the origin.
    void track(Slot slot, const Body& body);
    void forget(Slot slot);

    /// Moves the estimates on by that many simulation steps; 0 is a jump. Empty if all of them stay as they are.
    QByteArray advance(const std::vector<Motion>& motions, std::int64_t steps);
    /// The estimates themselves.
    QByteArray keyframe() const;

private:
    struct Models;

    /// x, y or the angle, in 64ths of a quantisation step.
    struct Axis {
        std::int64_t value = 0;
        std::int64_t velocity = 0; ///< For each simulation step.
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
        /// The most that a point of the body lies apart between two poses, in metres.
        double gap(const AxisValues& a, const AxisValues& b) const;
        bool mayHold(const AxisValues& truth) const;
        /// In quantisation steps, on top of the prediction.
        std::array<std::int64_t, 3> correctionsFor(const AxisValues& truth, std::int64_t span) const;
        void correct(const AxisValues& truth, std::int64_t span, Models& models);
    };

    std::vector<Track> tracks_; ///< By slot.
};

} // namespace topple
