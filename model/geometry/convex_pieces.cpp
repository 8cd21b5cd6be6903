#include "model/geometry/convex_pieces.h"

#include "model/geometry/outline.h"
#include "model/geometry/side_index.h"

#include <array>
#include <map>
#include <set>
#include <utility>

namespace topple {
namespace {

using Corners = std::vector<std::size_t>;

/// Ear clipping, round and round the outline. Which ears go in which order decides the pieces, and so the bits of a
/// run.
class EarClipper {
public:
    explicit EarClipper(const Points& points)
        : points_(points), index_(points), next_(points.size()), previous_(points.size()), blockedBy_(points.size()) {
        for (std::size_t i = 0; i < points.size(); ++i) {
            next_[i] = (i + 1) % points.size();
            previous_[next_[i]] = i;
            untried_.insert(untried_.end(), i);
        }
    }

    /// Empty if it gets stuck, which takes an outline that is not simple.
    std::vector<Corners> triangulate() {
        std::vector<Corners> triangles;
        std::size_t corner = 0;
        for (std::size_t left = points_.size(); left >= 3;) {
            if (untried_.empty())
                return {};
            const auto ahead = untried_.lower_bound(corner);
            corner = untried_.extract(ahead == untried_.end() ? untried_.begin() : ahead).value();
            const double area = areaOfTriangle(points_[previous_[corner]], points_[corner], points_[next_[corner]]);
            if (area < 0)
                continue;
            if (area > 0) {
                if (const auto blocker = pointInEar(corner)) {
                    blockedBy_[*blocker].push_back(corner);
                    continue;
                }
                triangles.push_back({previous_[corner], corner, next_[corner]});
            }
            clip(corner);
            --left;
            corner = next_[next_[corner]]; // Skipping a corner avoids a fan of slivers.
        }
        return triangles;
    }

private:
    std::optional<std::size_t> pointInEar(std::size_t corner) const {
        const Vec2 a = points_[previous_[corner]];
        const Vec2 b = points_[corner];
        const Vec2 c = points_[next_[corner]];
        const Bounds ear = Bounds::of(std::array{a, b, c});
        const auto mayHold = [&](const Bounds& box) {
            return box.overlaps(ear) && reachesLeftOf(box, a, b) && reachesLeftOf(box, b, c) &&
                   reachesLeftOf(box, c, a);
        };
        return index_.find(mayHold, [&](std::size_t other) {
            const Vec2 p = points_[other];
            return p != a && p != b && p != c && mayHold({p, p});
        });
    }

    void clip(std::size_t corner) {
        next_[previous_[corner]] = next_[corner];
        previous_[next_[corner]] = previous_[corner];
        index_.remove(corner);
        untried_.insert({previous_[corner], next_[corner]});
        for (const std::size_t blocked : std::exchange(blockedBy_[corner], {})) {
            if (next_[previous_[blocked]] == blocked)
                untried_.insert(blocked);
        }
    }

    const Points& points_;
    SideIndex index_;
    Corners next_;
    Corners previous_;
    /// A corner that was no ear stays so until a neighbour goes, or the point that lay in it.
    std::set<std::size_t> untried_;
    std::vector<Corners> blockedBy_;
};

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

} // namespace

std::vector<Points> convexPieces(std::span<const Vec2> outline, std::size_t maxCorners) {
    const Points points = cleanOutline(outline);
    if (points.empty() || crossesItself(points))
        return {};
    if (points.size() <= maxCorners && isConvex(points) && signedArea(points) > 0)
        return {points};

    std::vector<Corners> pieces = EarClipper(points).triangulate();
    mergePieces(points, pieces, maxCorners);
    std::vector<Points> result;
    for (const Corners& corners : pieces) {
        // Rounding would give the sides at a nearly straight corner normals that point the wrong way.
        if (Points piece = simplified(pointsAt(points, corners), 1e-4F, true); piece.size() >= 3)
            result.push_back(std::move(piece));
    }
    return result;
}

} // namespace topple
