#include "io/stream/codecs/pose_encoder.h"

#include "io/stream/codecs/range_encoder.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {

namespace {

// Rounding the position moves a point by at most 1.58 mm, and rounding the angle by 0.875 mm.
constexpr std::int64_t kUnitsPerStep = 64;
constexpr double kUnitsPerMetre = 448.0 * kUnitsPerStep;
constexpr double kAngleStepAtRim = 0.00175;
constexpr double kPoseTolerance = 0.00246;
/// A body that moves less than this between two frames is not worth predicting.
constexpr double kStillDistance = 0.0001;
/// This least reach keeps the radius line of a tiny circle turning smoothly.
constexpr double kLeastReach = 0.05;
/// A body without shapes, such as a hidden one, still carries the ends of joints.
constexpr double kShapelessReach = 50;

// These limits keep all arithmetic exact in JavaScript's doubles.
constexpr double kMaxPoseUnits = 0x1p48;
constexpr std::int64_t kMaxPoseVelocity = std::int64_t{1} << 40;
constexpr std::int64_t kMaxPoseSpan = 255;

double reachForAngles(const Body& body) {
    return body.shapes.empty() ? kShapelessReach : std::clamp(double(reachOf(body)), kLeastReach, 4e6);
}

} // namespace

std::uint32_t angleStepsOf(const Body& body) {
    return std::uint32_t(std::ceil(reachForAngles(body) / kAngleStepAtRim));
}

/// The probability models start afresh in every message, so that one message serves every viewer.
struct PoseEncoder::Models {
    RangeEncoder coder;
    std::array<BitModel, 2> moving; ///< Indexed by whether the body moved before.
    /// Indexed by axis, last size and the number of corrections before this one.
    std::array<std::array<std::array<BitModel, 3>, 3>, 3> nonZero;
    std::array<std::array<BitModel, 5>, 3> negative; ///< Indexed by axis and last correction.
    std::array<std::array<SizeModel, 3>, 3> size;    ///< Indexed by axis and last size.
};

PoseEncoder::AxisValues PoseEncoder::Track::inUnits(const Motion& motion) const {
    AxisValues pose{motion.position.x * kUnitsPerMetre, motion.position.y * kUnitsPerMetre,
                    motion.angle * unitsPerRadian};
    for (double& value : pose)
        value = std::isnan(value) ? 0 : std::clamp(value, -kMaxPoseUnits, kMaxPoseUnits);
    return pose;
}

double PoseEncoder::Track::gap(const AxisValues& a, const AxisValues& b) const {
    const double dx = a[0] - b[0];
    const double dy = a[1] - b[1];
    return std::sqrt(dx * dx + dy * dy) / kUnitsPerMetre + std::abs(a[2] - b[2]) / unitsPerRadian * reach;
}

bool PoseEncoder::Track::mayHold(const AxisValues& truth) const {
    const AxisValues held{double(axes[0].value), double(axes[1].value), double(axes[2].value)};
    return gap(held, truth) <= kPoseTolerance && (!moving || gap(lastTruth, truth) < kStillDistance);
}

std::array<std::int64_t, 3> PoseEncoder::Track::correctionsFor(const AxisValues& truth, std::int64_t span) const {
    std::array<std::int64_t, 3> corrections{};
    AxisValues estimate{};
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const std::int64_t predicted = axes[i].value + axes[i].velocity * span;
        corrections[i] = std::llround((truth[i] - double(predicted)) / kUnitsPerStep);
        estimate[i] = double(predicted + corrections[i] * kUnitsPerStep);
    }
    // Rounding seldom uses up the tolerance, and smaller corrections are cheaper.
    for (const std::size_t i : {2U, 0U, 1U}) {
        const std::int64_t less = std::clamp<std::int64_t>(corrections[i], -1, 1);
        AxisValues rougher = estimate;
        rougher[i] -= double(less * kUnitsPerStep);
        if (less != 0 && span != 0 && gap(rougher, truth) <= kPoseTolerance) {
            corrections[i] -= less;
            estimate = rougher;
        }
    }
    return corrections;
}

void PoseEncoder::Track::correct(const AxisValues& truth, std::int64_t span, Models& models) {
    const auto corrections = correctionsFor(truth, span);
    std::size_t corrected = 0;
    for (std::size_t i = 0; i < axes.size(); ++i) {
        Axis& axis = axes[i];
        const std::int64_t steps = corrections[i];
        const auto lastSize = std::size_t(std::abs(axis.lastCorrection));
        models.coder.integer(models.nonZero[i][lastSize][corrected], models.negative[i][axis.lastCorrection + 2],
                             models.size[i][lastSize], steps);
        axis.value += axis.velocity * span + steps * kUnitsPerStep;
        axis.lastCorrection = int(std::clamp<std::int64_t>(steps, -2, 2));
        corrected += steps != 0;
        if (span == 0) {
            axis.velocity = 0;
        } else if (steps != 0) {
            // Half a step of every correction is treated as rounding error, which keeps that noise out of the velocity.
            const std::int64_t change = steps * kUnitsPerStep - (steps > 0 ? 1 : -1) * kUnitsPerStep / 2;
            axis.velocity = std::clamp(axis.velocity + change / span, -kMaxPoseVelocity, kMaxPoseVelocity);
        }
    }
}

void PoseEncoder::track(Slot slot, const Body& body) {
    if (slot >= tracks_.size())
        tracks_.resize(slot + 1);
    tracks_[slot] = {
        .used = true, .unitsPerRadian = double(angleStepsOf(body)) * kUnitsPerStep, .reach = reachForAngles(body)};
}

void PoseEncoder::forget(Slot slot) {
    tracks_[slot].used = false;
}

Bytes PoseEncoder::advance(const std::vector<Motion>& motions, std::int64_t steps) {
    const std::int64_t span = std::min(steps, kMaxPoseSpan);
    Models models;
    bool changed = false;
    for (Slot slot = 0; slot < tracks_.size(); ++slot) {
        Track& track = tracks_[slot];
        if (!track.used)
            continue;
        const AxisValues truth = track.inUnits(motions[slot]);
        const bool moves = !track.mayHold(truth);
        changed = changed || moves || track.moving || track.fresh;
        models.coder.bit(models.moving[track.moving], moves);
        if (moves) {
            track.correct(truth, track.fresh ? 0 : span, models);
        } else {
            for (Axis& axis : track.axes)
                axis = {.value = axis.value};
        }
        track.moving = moves;
        track.fresh = false;
        track.lastTruth = truth;
    }
    return changed ? char(span) + models.coder.finish() : Bytes();
}

Bytes PoseEncoder::keyframe() const {
    Models models;
    const auto put = [&](std::size_t axis, std::size_t field, std::int64_t value) {
        models.coder.integer(models.nonZero[axis][field][0], models.negative[axis][field], models.size[axis][field],
                             value);
    };
    for (const Track& track : tracks_) {
        if (!track.used)
            continue;
        models.coder.bit(models.moving[0], track.moving);
        for (std::size_t i = 0; i < track.axes.size(); ++i) {
            put(i, 0, track.axes[i].value);
            if (track.moving) {
                put(i, 1, track.axes[i].velocity);
                put(i, 2, track.axes[i].lastCorrection);
            }
        }
    }
    return models.coder.finish();
}

} // namespace topple
