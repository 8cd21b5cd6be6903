#include "model/geometry/keyholes.h"

#include "model/geometry/outline.h"

#include <optional>

namespace topple {
namespace {

/// Whether a line from that corner towards the point begins inside the outline, and clear of the corner's sides.
bool opensTowards(const Points& outline, std::size_t corner, Vec2 point) {
    constexpr float kClearance = 0.05F;
    const Vec2 at = outline[corner];
    const Vec2 in = normalized(at - outline[(corner + outline.size() - 1) % outline.size()]);
    const Vec2 out = normalized(outline[(corner + 1) % outline.size()] - at);
    const Vec2 way = normalized(point - at);
    const bool leftOfIn = cross(in, way) > kClearance;
    const bool leftOfOut = cross(out, way) > kClearance;
    return cross(in, out) > 0 ? leftOfIn && leftOfOut : leftOfIn || leftOfOut;
}

bool blocks(const Points& loop, Vec2 from, Vec2 to) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const Vec2 point = loop[i];
        if (segmentsCross(from, to, point, loop[(i + 1) % loop.size()]) ||
            (point != from && point != to && distanceToSegment(point, from, to) < kMergeDistance / 3))
            return true;
    }
    return false;
}

/// The nearest corner of the first loop that the last one's first point can be joined to.
std::optional<std::size_t> bridgeOf(const std::vector<Points>& loops) {
    constexpr std::size_t kMostTries = 40;
    const Points& outline = loops.front();
    const Vec2 from = loops.back().front();
    std::vector<std::pair<float, std::size_t>> corners;
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        const float gap = distance(outline[corner], from);
        if (gap >= kMergeDistance && opensTowards(outline, corner, from) &&
            opensTowards(loops.back(), 0, outline[corner]))
            corners.emplace_back(gap, corner);
    }
    const auto tried = corners.begin() + std::min(kMostTries, corners.size());
    std::ranges::partial_sort(corners, tried);
    for (const auto& entry : std::span(corners.begin(), tried)) {
        if (std::ranges::none_of(loops, [&](const Points& loop) { return blocks(loop, from, outline[entry.second]); }))
            return entry.second;
    }
    return std::nullopt;
}

} // namespace

Points keyholeOf(std::vector<Points> loops) {
    // From the rightmost hole on, so that each has a free view of what is joined already.
    const std::span holes = std::span(loops).subspan(1);
    for (Points& hole : holes)
        std::ranges::rotate(hole, std::ranges::max_element(hole, {}, &Vec2::x));
    std::ranges::sort(holes, {}, [](const Points& hole) { return hole.front().x; });
    for (; loops.size() > 1; loops.pop_back()) {
        const std::optional<std::size_t> corner = bridgeOf(loops);
        if (!corner)
            return {};
        Points& outline = loops.front();
        Points& detour = loops.back();
        detour.insert(detour.end(), {detour.front(), outline[*corner]});
        outline.insert(outline.begin() + *corner + 1, detour.begin(), detour.end());
    }
    return loops.front();
}

} // namespace topple
