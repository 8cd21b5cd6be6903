#include "model/scene/convex_pieces.h"

#include "model/scene/geometry.h"

#include <array>
#include <map>

namespace topple {
namespace {

using Corners = std::vector<std::size_t>;

double areaOfTriangle(Vec2 a, Vec2 b, Vec2 c) {
    return signedArea(std::array{a, b, c});
}

/// Ear clipping. Empty if it gets stuck, which takes an outline that is not simple.
std::vector<Corners> triangulate(const Points& points) {
    const std::size_t count = points.size();
    Corners next(count);
    Corners previous(count);
    for (std::size_t i = 0; i < count; ++i) {
        next[i] = (i + 1) % count;
        previous[next[i]] = i;
    }
    const auto cornerArea = [&](std::size_t i) {
        return areaOfTriangle(points[previous[i]], points[i], points[next[i]]);
    };
    const auto isEar = [&](std::size_t i) {
        const Vec2 a = points[previous[i]];
        const Vec2 b = points[i];
        const Vec2 c = points[next[i]];
        Bounds box;
        for (const Vec2 corner : {a, b, c})
            box.add(corner);
        for (std::size_t j = next[next[i]]; j != previous[i]; j = next[j]) {
            const Vec2 p = points[j];
            if (box.contains(p) && p != a && p != b && p != c && areaOfTriangle(a, b, p) >= 0 &&
                areaOfTriangle(b, c, p) >= 0 && areaOfTriangle(c, a, p) >= 0)
                return false;
        }
        return true;
    };

    std::vector<Corners> triangles;
    std::size_t corner = 0;
    for (std::size_t left = count, misses = 0; left >= 3; corner = next[corner]) {
        const double area = cornerArea(corner);
        if (area < 0 || (area > 0 && !isEar(corner))) {
            if (++misses > left)
                return {};
            continue;
        }
        if (area > 0)
            triangles.push_back({previous[corner], corner, next[corner]});
        next[previous[corner]] = next[corner];
        previous[next[corner]] = previous[corner];
        --left;
        misses = 0;
        corner = next[corner]; // Skipping a corner avoids a fan of slivers.
    }
    return triangles;
}

Points pointsAt(const Points& points, const Corners& corners) {
    Points result;
    for (const std::size_t corner : corners)
        result.push_back(points[corner]);
    return result;
}

/// Hertel-Mehlhorn: drops each diagonal whose two sides make a convex piece.
void mergePieces(const Points& points, std::vector<Corners>& pieces, std::size_t maxCorners) {
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> owners;
    const auto claimSides = [&](std::size_t piece) {
        const Corners& corners = pieces[piece];
        for (std::size_t i = 0; i < corners.size(); ++i)
            owners[{corners[i], corners[(i + 1) % corners.size()]}] = piece;
    };
    for (std::size_t piece = 0; piece < pieces.size(); ++piece)
        claimSides(piece);

    for (const auto& [side, owner] : owners) {
        const auto [from, to] = side;
        const auto across = owners.find({to, from});
        if (from > to || across == owners.end() || across->second == owner)
            continue;
        Corners merged = pieces[owner];
        Corners other = pieces[across->second];
        if (merged.size() + other.size() - 2 > maxCorners)
            continue;
        std::ranges::rotate(merged, std::ranges::find(merged, to));
        std::ranges::rotate(other, std::ranges::find(other, from));
        merged.insert(merged.end(), other.begin() + 1, other.end() - 1);
        if (!isConvex(pointsAt(points, merged)))
            continue;
        pieces[across->second].clear();
        pieces[owner] = std::move(merged);
        claimSides(owner);
    }
}

/// Rounding would give the sides at a nearly straight corner normals that point the wrong way.
Points withoutStraightCorners(const Points& piece) {
    return simplified(piece, 1e-4F, true);
}

} // namespace

std::vector<Points> convexPieces(std::span<const Vec2> outline, std::size_t maxCorners) {
    const Points points = cleanOutline(outline);
    if (points.empty() || crossesItself(points))
        return {};
    if (points.size() <= maxCorners && isConvex(points) && signedArea(points) > 0)
        return {points};

    std::vector<Corners> pieces = triangulate(points);
    mergePieces(points, pieces, maxCorners);
    std::vector<Points> result;
    for (const Corners& corners : pieces) {
        if (Points piece = withoutStraightCorners(pointsAt(points, corners)); piece.size() >= 3)
            result.push_back(std::move(piece));
    }
    return result;
}

} // namespace topple
