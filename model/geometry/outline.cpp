#include "model/geometry/outline.h"

#include "model/geometry/side_index.h"

#include <map>

namespace topple {
namespace {

constexpr float kStraightness = 0.001F;

float shareAlong(Vec2 offset, Vec2 along) {
    const float lengthSquared = dot(along, along);
    return lengthSquared > 0 ? std::clamp(dot(offset, along) / lengthSquared, 0.0F, 1.0F) : 0;
}

std::size_t farthestFrom(std::span<const Vec2> points, Vec2 origin) {
    return std::ranges::max_element(points, {}, [&](Vec2 p) { return distance(p, origin); }) - points.begin();
}

/// Douglas-Peucker. Ties go to the point nearest the middle, which keeps a regular zigzag from taking quadratic time.
Points simplifiedLine(std::span<const Vec2> points, float tolerance) {
    std::vector<bool> kept(points.size());
    kept.front() = kept.back() = true;
    std::vector<std::pair<std::size_t, std::size_t>> pending{{0, points.size() - 1}};
    while (!pending.empty()) {
        const auto [first, last] = pending.back();
        pending.pop_back();
        std::size_t worst = first;
        float worstError = tolerance;
        for (std::size_t i = first + 1; i < last; ++i) {
            const float error = distanceToSegment(points[i], points[first], points[last]);
            if (error > worstError || (error == worstError && worst != first && i <= (first + last) / 2)) {
                worst = i;
                worstError = error;
            }
        }
        if (worst != first) {
            kept[worst] = true;
            pending.insert(pending.end(), {{first, worst}, {worst, last}});
        }
    }
    Points result;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (kept[i])
            result.push_back(points[i]);
    }
    return result;
}

} // namespace

double signedArea(std::span<const Vec2> outline) {
    double sum = 0;
    for (std::size_t i = 1; i + 1 < outline.size(); ++i)
        sum += areaOfTriangle(outline[0], outline[i], outline[i + 1]);
    return sum;
}

bool outlineContains(std::span<const Vec2> outline, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i];
        const Vec2 b = outline[(i + 1) % outline.size()];
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
            inside = !inside;
    }
    return inside;
}

Vec2 nearestOnSegment(Vec2 point, Vec2 from, Vec2 to) {
    return from + (to - from) * shareAlong(point - from, to - from);
}

float distanceToSegment(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    const Vec2 offset = point - from;
    return length(offset - along * shareAlong(offset, along));
}

bool segmentsCross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return areaOfTriangle(a, b, c) * areaOfTriangle(a, b, d) < 0 &&
           areaOfTriangle(c, d, a) * areaOfTriangle(c, d, b) < 0;
}

bool isConvex(std::span<const Vec2> outline) {
    const double winding = signedArea(outline);
    const std::size_t count = outline.size();
    for (std::size_t i = 0; i < count; ++i) {
        if (areaOfTriangle(outline[i], outline[(i + 1) % count], outline[(i + 2) % count]) * winding < 0)
            return false;
    }
    return true;
}

bool crossesItself(std::span<const Vec2> outline) {
    const auto end = [&](std::size_t side) { return outline[(side + 1) % outline.size()]; };
    SideIndex later(outline);
    for (std::size_t side = 0; side < outline.size(); ++side) {
        const Vec2 a = outline[side];
        const Vec2 b = end(side);
        later.remove(side);
        if (later.find([&](const Bounds& box) { return meetsSegment(box, a, b); },
                       [&](std::size_t other) { return segmentsCross(a, b, outline[other], end(other)); }))
            return true;
    }
    return false;
}

Points simplified(std::span<const Vec2> points, float tolerance, bool closed) {
    if (points.size() < 3)
        return {points.begin(), points.end()};
    if (!closed)
        return simplifiedLine(points, tolerance);
    // Opened at a point that is sure to be a corner.
    Points ring(points.size());
    std::ranges::rotate_copy(points, points.begin() + farthestFrom(points, points[0]), ring.begin());
    ring.push_back(ring.front());
    ring = simplifiedLine(ring, tolerance);
    ring.pop_back();
    return ring;
}

Points withoutDoubledPoints(std::span<const Vec2> points, bool closed) {
    Points result;
    for (const Vec2 point : points) {
        if (result.empty() || distance(result.back(), point) >= kMergeDistance)
            result.push_back(point);
    }
    while (closed && result.size() > 1 && distance(result.back(), result.front()) < kMergeDistance)
        result.pop_back();
    return result;
}

Points cleanOutline(std::span<const Vec2> outline) {
    Points result = simplified(withoutDoubledPoints(outline, true), kStraightness, true);
    if (result.size() < 3)
        return {};
    if (signedArea(result) < 0)
        std::ranges::reverse(result);
    return result;
}

std::vector<Points> loopsOf(std::span<const Vec2> outline) {
    std::vector<Points> loops;
    Points open;
    std::map<std::pair<float, float>, std::size_t> places;
    for (const Vec2 point : outline) {
        const auto [place, isNew] = places.try_emplace({point.x, point.y}, open.size());
        if (isNew) {
            open.push_back(point);
            continue;
        }
        const std::size_t first = place->second;
        loops.emplace_back(open.begin() + first, open.end());
        for (; open.size() > first + 1; open.pop_back())
            places.erase({open.back().x, open.back().y});
    }
    loops.push_back(std::move(open));
    std::erase_if(loops, [](const Points& loop) { return loop.size() < 3; });
    return loops;
}

} // namespace topple
