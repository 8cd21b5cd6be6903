#pragma once

#include "model/history/curves.h"

namespace topple {

/// Makes the trails of a design's tracers from the curves of a take. A trail depends only on what was recorded up to
/// its step, whatever seeks led there, and costs in proportion to its corners.
class TrailMaker {
public:
    /// A longer trail loses its oldest part.
    static constexpr std::ptrdiff_t kMaxCorners = 10'000;

    explicit TrailMaker(Trail::Style style) : style_(style) {}

    std::vector<Trail> trailsAt(std::int64_t step, const Scene& design, const Curves& curves);

private:
    struct Corner {
        std::int64_t step = 0;
        Vec2 point;
    };
    struct Track {
        std::vector<Corner> corners;
        std::vector<Corner> dots;
        std::optional<float> strobe;
    };

    /// Brings the corners and dots to that step, and returns where the tracer is there.
    static Vec2 extend(Track& track, const Tracer& tracer, std::int64_t step, int stepsPerSecond, const Curves& curves);

    Trail::Style style_;
    std::uint64_t revision_ = 0;
    std::map<TracerId, Track> tracks_;
};

} // namespace topple
