#pragma once

#include "model/history/recording.h"

namespace topple {

/// Makes the trails of a design's tracers from one take of a recording. A trail depends only on what was recorded up to
/// its step, whatever seeks led there, and costs in proportion to its corners.
class TrailMaker {
public:
    /// A longer trail loses its oldest part.
    static constexpr std::ptrdiff_t kMaxCorners = 10'000;

    explicit TrailMaker(Take take) : take_(take) {}

    std::vector<Trail> trailsAt(std::int64_t step, const Scene& design, const Recording& recording);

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
    Vec2 extend(Track& track, const Tracer& tracer, std::int64_t step, int stepsPerSecond,
                const Recording& recording) const;

    Take take_;
    std::uint64_t revision_ = 0;
    std::map<TracerId, Track> tracks_;
};

} // namespace topple
