#include "io/formats/svg/svg_coverage.h"

namespace topple::svg {
namespace {

/// Nearly every clip is an upright rectangle that cuts nothing off.
bool isRectangleAround(const Region& clip, const Bounds& inner) {
    constexpr float kSlack = 1e-4F;
    if (clip.size() != 1 || clip[0].size() != 4)
        return false;
    Bounds outer;
    for (const Vec2 corner : clip[0])
        outer.add(corner);
    const bool isUpright = areaOf(clip) > 0.99999 * outer.size().x * outer.size().y;
    outer = {outer.low - Vec2{kSlack, kSlack}, outer.high + Vec2{kSlack, kSlack}};
    return isUpright && outer.contains(inner.low) && outer.contains(inner.high);
}

/// Returns where a side crosses the clip's sides, as shares of its length, with 0 and 1 among them.
std::vector<float> crossingsOf(Vec2 from, Vec2 to, const Region& clip) {
    std::vector<float> shares{0, 1};
    for (const Points& loop : clip) {
        for (std::size_t i = 0; i < loop.size(); ++i) {
            const Vec2 a = loop[i];
            const Vec2 b = loop[(i + 1) % loop.size()];
            const double before = areaOfTriangle(a, b, from);
            const double after = areaOfTriangle(a, b, to);
            if (before * after < 0 && areaOfTriangle(from, to, a) * areaOfTriangle(from, to, b) <= 0)
                shares.push_back(float(before / (before - after)));
        }
    }
    std::ranges::sort(shares);
    return shares;
}

std::vector<Subpath> partsWithin(const Subpath& line, const Region& clip, Allowance& allowance) {
    qsizetype corners = 0;
    for (const Points& loop : clip)
        corners += qsizetype(loop.size());
    std::vector<Subpath> parts;
    bool wasInside = false;
    bool isWhole = true;
    for (std::size_t i = 0; i + !line.closed < line.points.size(); ++i) {
        const Vec2 from = line.points[i];
        const Vec2 along = line.points[(i + 1) % line.points.size()] - from;
        const std::vector<float> shares = crossingsOf(from, from + along, clip);
        allowance.spend(corners * qsizetype(shares.size()));
        for (std::size_t j = 1; j < shares.size(); ++j) {
            const bool isInside = regionContains(clip, from + along * ((shares[j - 1] + shares[j]) / 2));
            if (isInside && !wasInside)
                parts.push_back({{from + along * shares[j - 1]}});
            if (isInside)
                parts.back().points.push_back(from + along * shares[j]);
            wasInside = isInside;
            isWhole &= isInside;
        }
    }
    return isWhole ? std::vector{line} : parts;
}

} // namespace

Bounds boundsOfLines(const std::vector<Subpath>& lines) {
    Bounds bounds;
    for (const Subpath& line : lines) {
        for (const Vec2 point : line.points)
            bounds.add(point);
    }
    return bounds;
}

Bounds Coverage::bounds() const {
    Bounds all = boundsOfLines(hairlines);
    if (plain)
        all.add(boundsOf(*plain, {}));
    for (const Points& loop : area) {
        for (const Vec2 point : loop)
            all.add(point);
    }
    return all;
}

void Coverage::clipTo(const Region& clip, Cutter& cutter, Allowance& allowance) {
    if (isEmpty() || isRectangleAround(clip, bounds()))
        return;
    if (const Region whole = region(); !whole.empty()) {
        if (Region left = cutter.intersection(whole, clip); !plain || areaOf(left) < 0.9999 * areaOf(whole)) {
            area = std::move(left);
            plain.reset();
        }
    }
    for (const Subpath& line : std::exchange(hairlines, {}))
        std::ranges::move(partsWithin(line, clip, allowance), std::back_inserter(hairlines));
}

std::vector<Shape> Coverage::shapes(Cutter& cutter) const {
    if (plain)
        return {*plain};
    std::vector<Shape> all;
    for (Points& outline : cutter.outlines(area))
        all.push_back(Shape::polygon(std::move(outline)));
    for (const auto& [points, closed] : hairlines) {
        const bool isLoop = (closed || distance(points.front(), points.back()) < kMergeDistance) &&
                            withoutDoubledPoints(points, true).size() > 2;
        if (Points line = withoutDoubledPoints(points, isLoop); line.size() > 1)
            all.push_back(Shape::chain(std::move(line), isLoop));
    }
    return all;
}

} // namespace topple::svg
