#include "model/history/trail_maker.h"

#include "model/fields/probes.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {

Vec2 TrailMaker::extend(Track& track, const Tracer& tracer, std::int64_t step, int stepsPerSecond,
                        const Curves& curves) {
    constexpr float kTrailTolerance = 0.001F;
    constexpr std::int64_t kMostStepsInALine = 64;
    // Only the next step shows that a point is a corner, so the trail is made anew from the last earlier corner on.
    std::vector<Corner>& corners = track.corners;
    corners.erase(std::ranges::lower_bound(corners, step, {}, &Corner::step), corners.end());
    const std::int64_t from = corners.empty() ? 0 : corners.back().step;
    track.dots.erase(std::ranges::lower_bound(track.dots, from, {}, &Corner::step), track.dots.end());

    const Series xs = curves.read({tracer.id, "x"}, from - 1, step);
    const Series ys = curves.read({tracer.id, "y"}, from - 1, step);
    const auto pointAt = [&](std::int64_t at) {
        return std::isfinite(xs.at(at) + ys.at(at)) ? Vec2{xs.at(at), ys.at(at)} : Trail::kGap;
    };
    const auto leadsStraightTo = [&](std::int64_t end) {
        const auto [start, first] = corners.back();
        for (std::int64_t at = start + 1; at < end; ++at) {
            const bool hasGap = first == Trail::kGap || pointAt(at) == Trail::kGap || pointAt(end) == Trail::kGap;
            if (hasGap ? first != pointAt(at) || first != pointAt(end)
                       : distanceToSegment(pointAt(at), first, pointAt(end)) > kTrailTolerance)
                return false;
        }
        return end - start <= kMostStepsInALine;
    };
    const double stride = std::max(1.0, double(tracer.strobe.value_or(0)) * stepsPerSecond);
    for (std::int64_t at = std::max(from, xs.firstStep); at <= xs.lastStep(); ++at) {
        if (corners.empty())
            corners.push_back({at, pointAt(at)});
        else if (!leadsStraightTo(at))
            corners.push_back({at - 1, pointAt(at - 1)});
        // A flash between two steps lies between their points.
        const double early = std::fmod(double(at) + 1e-3, stride) - 1e-3;
        if (!tracer.strobe || early > 1 - 1e-3 || pointAt(at) == Trail::kGap)
            continue;
        const Vec2 before = pointAt(at - 1);
        track.dots.push_back({at, before == Trail::kGap
                                      ? pointAt(at)
                                      : pointAt(at) + (before - pointAt(at)) * float(std::max(early, 0.0))});
    }
    return pointAt(step);
}

std::vector<Trail> TrailMaker::trailsAt(std::int64_t step, const Scene& design, const Curves& curves) {
    constexpr std::ptrdiff_t kMaxDots = 2000;
    if (const std::uint64_t revision = curves.revision(); std::exchange(revision_, revision) != revision)
        tracks_.clear();
    std::vector<Trail> trails;
    for (const Tracer& tracer : ofKind<Tracer>(design)) {
        if (design.hasFlag(tracer.id, &EditorMetadata::hidden))
            continue;
        Track& track = tracks_[tracer.id];
        if (track.strobe != tracer.strobe)
            track = {.strobe = tracer.strobe};
        const Vec2 tip = extend(track, tracer, step, design.world.stepsPerSecond, curves);

        const std::int64_t oldest =
            step -
            std::min(Curves::kMaxSteps,
                     std::int64_t(std::llround(tracer.seconds.value_or(1e6F) * double(design.world.stepsPerSecond))));
        const auto newest = [&](std::vector<Corner>& all, std::ptrdiff_t most) {
            all.erase(all.begin(), std::ranges::lower_bound(all, step - 2 * Curves::kMaxSteps, {}, &Corner::step));
            const auto first = std::max(std::ranges::lower_bound(all, oldest, {}, &Corner::step),
                                        all.end() - std::min(most, std::ssize(all)));
            Points points;
            std::ranges::transform(first, all.end(), std::back_inserter(points), &Corner::point);
            return points;
        };
        Trail trail{style_, colorOf({tracer.id, {}}, design).value_or(Color::fromRgb(0x8893A2)),
                    newest(track.corners, kMaxCorners), newest(track.dots, kMaxDots)};
        trail.line.push_back(tip);
        trails.push_back(std::move(trail));
    }
    return trails;
}

} // namespace topple
