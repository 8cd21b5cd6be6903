#include "model/geometry/curves.h"

#include "model/geometry/outline.h"

#include <array>
#include <utility>

namespace topple {
namespace {

constexpr float kLargestBend = 4 * kPi / 180;
constexpr float kShortestSide = 2 * kMergeDistance;

float bendBetween(Vec2 a, Vec2 b) {
    return std::abs(polarAngle({dot(a, b), cross(a, b)}));
}

Vec2 nearestOnLine(std::span<const Vec2> line, Vec2 point, bool closed) {
    Vec2 nearest = line.front();
    for (std::size_t i = 0; i < line.size() - (closed ? 0 : 1); ++i) {
        const Vec2 own = nearestOnSegment(point, line[i], line[(i + 1) % line.size()]);
        nearest = distance(own, point) < distance(nearest, point) ? own : nearest;
    }
    return nearest;
}

struct Knot {
    Vec2 point;
    bool isCorner = false;
};

std::vector<Knot> knotsOf(std::span<const Vec2> points, bool closed) {
    std::vector<Knot> knots;
    for (const Vec2 point : points) {
        if (!knots.empty() && knots.back().point == point)
            knots.back().isCorner = true;
        else
            knots.push_back({point});
    }
    if (!closed && !knots.empty())
        knots.front().isCorner = knots.back().isCorner = true;
    return knots;
}

/// Adds the curve from a knot to the next. At a smooth knot it runs as the circle through its neighbours does.
void addSpan(Points& line, const std::vector<Knot>& knots, std::size_t index) {
    const std::size_t count = knots.size();
    const auto headingAt = [&](std::size_t knot) {
        const Vec2 in = knots[knot].point - knots[(knot + count - 1) % count].point;
        const Vec2 out = knots[(knot + 1) % count].point - knots[knot].point;
        return normalized(normalized(in) * length(out) + normalized(out) * length(in));
    };
    const std::size_t next = (index + 1) % count;
    const Vec2 chord = knots[next].point - knots[index].point;
    // A handle has the length with which a Bézier curve follows a circle.
    const auto handleAt = [&](std::size_t knot) {
        const Vec2 heading = knots[knot].isCorner ? normalized(chord) : headingAt(knot);
        return heading * (length(chord) / 1.5F / (1 + std::max(0.0F, dot(heading, normalized(chord)))));
    };
    addCubic(line, knots[index].point + handleAt(index), knots[next].point - handleAt(next), knots[next].point);
}

} // namespace

void addCubic(Points& line, Vec2 first, Vec2 second, Vec2 end) {
    const Vec2 start = line.back();
    const std::array legs{first - start, second - first, end - second};
    const float bend =
        std::max(bendBetween(legs[0], legs[1]) + bendBetween(legs[1], legs[2]), bendBetween(legs[0], legs[2]));
    const float size = length(legs[0]) + length(legs[1]) + length(legs[2]);
    const float wanted = std::min(std::ceil(bend / kLargestBend - 0.01F), std::floor(size / kShortestSide / 1.2F));
    const int sides = wanted > 1 ? int(wanted) : 1;
    for (int side = 1; side < sides; ++side) {
        const float t = float(side) / float(sides);
        const float u = 1 - t;
        line.push_back(start + legs[0] * (1 - u * u * u) + legs[1] * (t * t * (3 - 2 * t)) + legs[2] * (t * t * t));
    }
    line.push_back(end);
}

Points curveThrough(std::span<const Vec2> points, bool closed) {
    const std::vector<Knot> knots = knotsOf(points, closed);
    if (knots.size() < 2)
        return {points.begin(), points.end()};
    Points line{knots.front().point};
    for (std::size_t index = 0; index < knots.size() - (closed ? 0 : 1); ++index)
        addSpan(line, knots, index);
    if (closed)
        line.pop_back();
    return line;
}

Points curveFittedTo(std::span<const Vec2> stroke, float tolerance, bool closed) {
    constexpr float kCornerBend = kPi / 4;
    constexpr int kRefinements = 6;
    Points rough = simplified(stroke, tolerance, closed);
    if (rough.size() < 2)
        return rough;
    std::vector<Knot> knots;
    for (std::size_t i = 0; i < rough.size(); ++i) {
        const Vec2 in = rough[i] - rough[(i + rough.size() - 1) % rough.size()];
        const Vec2 out = rough[(i + 1) % rough.size()] - rough[i];
        const bool isEnd = !closed && (i == 0 || i + 1 == rough.size());
        knots.push_back({rough[i], isEnd || bendBetween(in, out) > kCornerBend});
    }
    // Where the curve bulges away from the stroke, it gets another knot on the stroke.
    for (int round = 0; round < kRefinements; ++round) {
        std::vector<Knot> refined;
        for (std::size_t i = 0; i < knots.size(); ++i) {
            refined.push_back(knots[i]);
            Points span{knots[i].point};
            if (closed || i + 1 < knots.size())
                addSpan(span, knots, i);
            const Vec2 middle = (span[span.size() / 2] + span[(span.size() - 1) / 2]) / 2;
            if (const Vec2 nearest = nearestOnLine(stroke, middle, closed); distance(nearest, middle) > tolerance)
                refined.push_back({nearest});
        }
        if (std::exchange(knots, refined).size() == refined.size())
            break;
    }
    Points points;
    for (const Knot& knot : knots) {
        const bool isEnd = !closed && (&knot == &knots.front() || &knot == &knots.back());
        points.insert(points.end(), knot.isCorner && !isEnd ? 2 : 1, knot.point);
    }
    return points;
}

bool curveBends(std::span<const Vec2> points, bool closed) {
    return !std::ranges::all_of(knotsOf(points, closed), &Knot::isCorner);
}

} // namespace topple
