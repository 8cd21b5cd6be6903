#include "model/geometry/regions.h"

#include "model/geometry/convex_pieces.h"
#include "model/geometry/keyholes.h"
#include "model/geometry/outline.h"
#include "model/geometry/side_index.h"

#include <clipper.hpp>
#include <ranges>

namespace topple {
namespace {

namespace cl = ClipperLib;

constexpr double kClipperScale = 100'000; ///< Clipper's units to the metre.
/// Far beyond any scene, and within Clipper's range.
constexpr float kFarthestCut = 1e9F;
/// Smaller pieces are dropped. The unit is the square metre.
constexpr double kSmallestPiece = 2e-5;

constexpr std::size_t kMostStrictPoints = 2000;

// Costs are counted in comparisons of one side with another.
constexpr std::size_t kCostOfAPoint = 100;
constexpr std::size_t kCostOfABox = 4;
constexpr std::size_t kCostOfACrossing = 5000;

cl::Paths toClipper(const Region& region) {
    cl::Paths paths;
    for (const Points& loop : region) {
        cl::Path& path = paths.emplace_back();
        for (const Vec2 point : loop) {
            if (!(std::abs(point.x) < kFarthestCut && std::abs(point.y) < kFarthestCut))
                throw TooIntricate();
            path.emplace_back(std::llround(point.x * kClipperScale), std::llround(point.y * kClipperScale));
        }
    }
    return paths;
}

Points fromClipper(const cl::Path& path) {
    Points loop;
    for (const cl::IntPoint& point : path)
        loop.push_back({float(double(point.X) / kClipperScale), float(double(point.Y) / kClipperScale)});
    return loop;
}

Region fromClipper(const cl::Paths& paths) {
    Region region;
    for (const cl::Path& path : paths)
        region.push_back(fromClipper(path));
    return region;
}

Region clipped(cl::ClipType type, const Region& subject, const Region& other, cl::PolyFillType fill = cl::pftNonZero) {
    cl::Clipper clipper;
    clipper.AddPaths(toClipper(subject), cl::ptSubject, true);
    clipper.AddPaths(toClipper(other), cl::ptClip, true);
    cl::Paths result;
    clipper.Execute(type, result, fill, fill);
    return fromClipper(result);
}

Region offset(const Region& region, double distance, cl::JoinType join, cl::EndType end) {
    constexpr double kMitreLimit = 10;
    cl::ClipperOffset offsetter(kMitreLimit, std::max(1.0, std::abs(distance) * kClipperScale / 400));
    offsetter.AddPaths(toClipper(region), join, end);
    cl::Paths result;
    offsetter.Execute(result, distance * kClipperScale);
    return fromClipper(result);
}

/// Whether the engine would get what the outline encloses.
bool splitsSoundly(const Points& outline) {
    const Region pieces = outline.size() <= kMaxPolygonPoints ? convexPieces(outline) : Region();
    const double area = signedArea(cleanOutline(outline));
    return !pieces.empty() && std::abs(areaOf(pieces) - area) < 1e-3 * area;
}

} // namespace

std::string TooIntricate::cause() {
    return "the outlines have too many points or crossings to work out in reasonable time";
}

double areaOf(const Region& region) {
    double area = 0;
    for (const Points& loop : region)
        area += signedArea(loop);
    return area;
}

bool regionContains(const Region& region, Vec2 point) {
    int winding = 0;
    for (const Points& loop : region) {
        if (outlineContains(loop, point))
            winding += signedArea(loop) > 0 ? 1 : -1;
    }
    return winding > 0;
}

void Cutter::spend(std::size_t cost) {
    if (cost > allowance_)
        throw TooIntricate();
    allowance_ -= cost;
}

/// Clipper sweeps upwards, and at the height of each point visits every side that is there.
void Cutter::spendOn(const Region& first, const Region& second) {
    Points points;
    std::vector<bool> beginsSide;
    for (const Region* region : {&first, &second}) {
        for (const Points& loop : *region) {
            if (loop.empty())
                continue;
            points.insert(points.end(), loop.begin(), loop.end());
            points.push_back(loop.front());
            beginsSide.resize(points.size(), true);
            beginsSide.back() = false;
        }
    }
    spend(kCostOfAPoint * points.size());
    if (points.empty())
        return;
    std::vector<float> heights(points.size());
    std::ranges::transform(points, heights.begin(), &Vec2::y);
    std::ranges::sort(heights);
    SideIndex later(points);
    for (std::size_t side = 0; side < points.size(); ++side) {
        if (!beginsSide[side])
            later.remove(side);
    }
    for (std::size_t side = 0; side < points.size(); ++side) {
        if (!beginsSide[side])
            continue;
        const Vec2 a = points[side];
        const Vec2 b = points[side + 1];
        spend(2 * (std::ranges::upper_bound(heights, std::max(a.y, b.y)) -
                   std::ranges::upper_bound(heights, std::min(a.y, b.y))));
        later.remove(side);
        const auto meets = [&](const Bounds& box) {
            spend(kCostOfABox);
            return meetsSegment(box, a, b);
        };
        later.find(meets, [&](std::size_t other) {
            spend(segmentsCross(a, b, points[other], points[other + 1]) ? kCostOfACrossing : kCostOfAPoint);
            return false;
        });
    }
}

Region Cutter::filled(const Region& loops, FillRule rule) {
    spendOn(loops);
    return clipped(cl::ctUnion, loops, {}, rule == FillRule::EvenOdd ? cl::pftEvenOdd : cl::pftNonZero);
}

Region Cutter::difference(const Region& region, const Region& taken) {
    spendOn(region, taken);
    return clipped(cl::ctDifference, region, taken);
}

Region Cutter::intersection(const Region& a, const Region& b) {
    spendOn(a, b);
    return clipped(cl::ctIntersection, a, b);
}

Region Cutter::grown(const Region& region, float distance) {
    spendOn(region);
    return offset(region, distance, cl::jtMiter, cl::etClosedPolygon);
}

Region Cutter::stroke(const Points& line, float width) {
    // Both of its edges cross wherever the line comes near itself.
    Points edge = line;
    for (Vec2& point : edge)
        point += Vec2{width, width} / 2;
    spendOn({line}, {edge});
    return offset({line}, width / 2, cl::jtRound, cl::etOpenRound);
}

std::vector<Region> Cutter::islands(const Region& region) {
    spendOn(region);
    cl::PolyTree tree;
    // Parts that touch at a point come apart only with this option, whose cost is quadratic.
    const auto points = std::size_t(std::ranges::distance(std::views::join(region)));
    cl::Clipper clipper(points <= kMostStrictPoints ? cl::ioStrictlySimple : 0);
    spend(points <= kMostStrictPoints ? points * points / 4 : 0);
    clipper.AddPaths(toClipper(region), cl::ptSubject, true);
    clipper.Execute(cl::ctUnion, tree, cl::pftNonZero, cl::pftNonZero);
    std::vector<Region> found;
    for (const cl::PolyNode* node = tree.GetFirst(); node; node = node->GetNext()) {
        if (node->IsHole())
            continue;
        Region& island = found.emplace_back(Region{fromClipper(node->Contour)});
        for (const cl::PolyNode* hole : node->Childs)
            island.push_back(fromClipper(hole->Contour));
    }
    return found;
}

/// What cannot be made one sound outline is cut in two across its longer side, which confines any fault to a sliver.
void Cutter::addOutlines(std::vector<Points>& outlines, const Region& island, int splitsLeft) {
    Region loops;
    std::size_t points = 0;
    for (const Points& loop : island) {
        if (Points clean = withoutDoubledPoints(loop, true); std::abs(signedArea(clean)) >= kSmallestPiece)
            points += loops.emplace_back(std::move(clean)).size();
        else if (loops.empty())
            return;
    }
    if (points <= kMaxPolygonPoints) {
        spend(points * (10 * kCostOfAPoint + 20 * loops.size() + points / 4));
        if (Points outline = keyholeOf(loops); splitsSoundly(outline))
            return outlines.push_back(std::move(outline));
    }
    if (splitsLeft == 0)
        return;
    const Bounds bounds = Bounds::of(loops.front());
    const Vec2 size = bounds.size();
    const Vec2 middle = bounds.center() + (size.x > size.y ? Vec2{size.x, 0} : Vec2{0, size.y});
    const Region half{{middle - size, middle + Vec2{size.x, -size.y}, middle + size, middle + Vec2{-size.x, size.y}}};
    for (const Region& side : {difference(island, half), intersection(island, half)}) {
        for (const Region& part : islands(side))
            addOutlines(outlines, part, splitsLeft - 1);
    }
}

std::vector<Points> Cutter::outlines(const Region& region) {
    constexpr int kMostSplits = 12;
    std::vector<Points> found;
    for (const Region& island : islands(region))
        addOutlines(found, island, kMostSplits);
    return found;
}

} // namespace topple
