// Turns runs of gentle corners into curves that pass through them. The turn θ of a corner is shared between its two
// sides in proportion to their lengths, which gives the tangent of the circle through the corner and its neighbours.
// Each side then becomes a biarc (Bolton, "Biarc Curves", 1975): two arcs that meet with one tangent. For a side that
// leaves its chord at the angle α and comes back at β, they turn through 2 (α - γ) and 2 (β - γ), with γ = (α + β)/4.
// So corners on a circle give that circle, however they are spaced. A side that is far longer than its neighbours stays
// straight.
//
// So does a side that would bulge visibly. A corner between two straight sides is rounded off by a fillet.

#include "model/physics/solver/collision/curves.h"

#include "model/core/portable_math.h"
#include "model/physics/common/tuning.h"

#include <algorithm>

namespace topple::solver {
namespace {

struct Knot {
    Vec point;
    double length = 0; ///< The length of the side that begins here.
    double turn = 0;
    bool isSmooth = false;
    double before = 0; ///< The angles between the tangent and the two chords.
    double after = 0;
    double fillet = 0; ///< Between two straight sides, an arc takes this much off each.
};

/// The knots of a line or a loop. Past the ends of a line lie knots that are sharp and have no length.
class Knots {
public:
    Knots(std::vector<Knot> knots, bool isLoop) : all(std::move(knots)), isLoop_(isLoop) {
        for (int i = 0; i < sideCount(); ++i)
            all[i].length = sideAt(i).length();
        for (int i = isLoop ? 0 : 1; i < sideCount(); ++i)
            all[i].turn = portable::atan2(sideAt(i - 1).cross(sideAt(i)), sideAt(i - 1).dot(sideAt(i)));
    }

    int size() const { return int(all.size()); }
    int sideCount() const { return isLoop_ ? size() : size() - 1; }
    bool isEnd(int i) const { return !isLoop_ && (i <= 0 || i >= size() - 1); }
    Knot operator[](int i) const { return isLoop_ || (i >= 0 && i < size()) ? all[(i + 8 * size()) % size()] : Knot{}; }
    Vec sideAt(int i) const { return (*this)[i + 1].point - (*this)[i].point; }

    std::vector<Knot> all;

private:
    bool isLoop_;
};

void markRuns(Knots& knots) {
    const auto isGentle = [&](int i) { return !knots.isEnd(i) && std::abs(knots[i].turn) < tuning::kGentleTurn; };
    int start = 0;
    while (start < knots.size() && isGentle(start))
        ++start;
    for (int first = start; first < start + knots.size();) {
        int end = first;
        int turns = 0;
        for (; end < start + knots.size() && isGentle(end); ++end)
            turns += std::abs(knots[end].turn) > tuning::kStraightTurn;
        for (int i = first; i < end && turns >= tuning::kMinCurveCorners; ++i)
            knots.all[i % knots.size()].isSmooth = true;
        first = end + 1;
    }
}

/// Drops knots that lie so close together that the rounding of their coordinates would make the curve rough.
std::vector<Knot> thinned(const Knots& knots) {
    constexpr int kMaxDropped = 32;
    const auto canDrop = [&](int i, int kept) {
        const auto [shorter, longer] = std::minmax({knots[i - 1].length, knots[i].length});
        if (!knots[i].isSmooth || i - kept > kMaxDropped ||
            (longer > tuning::kLongSide * shorter && std::abs(knots[i].turn) > tuning::kStraightTurn))
            return false;
        const Vec chord = (knots[i + 1].point - knots[kept].point).unit();
        double turned = 0;
        for (int dropped = kept + 1; dropped <= i; ++dropped) {
            turned += knots[dropped].turn;
            if (std::abs(chord.cross(knots[dropped].point - knots[kept].point)) > tuning::kCurveTolerance ||
                std::abs(turned) > tuning::kGentleTurn / 4)
                return false;
        }
        return true;
    };
    std::vector<Knot> result{knots[0]};
    for (int i = 1, kept = 0; i < knots.size(); ++i) {
        if (!canDrop(i, kept))
            result.push_back(knots[kept = i]);
    }
    return result;
}

/// Whether the side from that knot on is a straight stretch beside a curve, and no part of it.
bool staysStraight(const Knots& knots, int side) {
    const Knot start = knots[side];
    const Knot end = knots[side + 1];
    const auto outdoes = [&](const Knot& joint, int neighbour, int next) {
        return joint.isSmooth &&
               (std::abs(joint.turn) <= tuning::kStraightTurn ||
                start.length > tuning::kLongSide * std::max(knots[neighbour].length, knots[next].length));
    };
    if (outdoes(start, side - 1, side - 2) || outdoes(end, side + 1, side + 2))
        return true;
    const double turn = std::max(start.isSmooth ? std::abs(start.turn) : 0, end.isSmooth ? std::abs(end.turn) : 0);
    return start.length * turn / 8 > tuning::kMaxBulge;
}

void shareTurns(Knots& knots) {
    std::vector<double> weights(knots.size());
    for (int side = 0; side < knots.size(); ++side)
        weights[side] = staysStraight(knots, side) ? 0 : knots[side].length;
    for (int i = 0; i < knots.size(); ++i) {
        Knot& knot = knots.all[i];
        const double before = weights[(i + knots.size() - 1) % knots.size()];
        if (!knot.isSmooth)
            continue;
        if (before + weights[i] == 0) {
            if (std::abs(knot.turn) > tuning::kStraightTurn)
                knot.fillet = std::min(
                    {2 * tuning::kMaxBulge / std::abs(knot.turn), 0.49 * knots[i - 1].length, 0.49 * knot.length});
            continue;
        }
        knot.before = knot.turn * before / (before + weights[i]);
        knot.after = knot.turn - knot.before;
    }
}

void addSides(const Knot& start, const Knot& end, std::vector<CurvedOutline::Side>& sides) {
    const double alpha = start.isSmooth ? start.after : end.before;
    const double beta = end.isSmooth ? end.before : start.after;
    const double bulge = (end.point - start.point).length() * std::max(std::abs(alpha), std::abs(beta)) / 4;
    if (std::abs(alpha - beta) < tuning::kMaxKink)
        return sides.push_back({{start.point, end.point, (alpha + beta) / 2, bulge}, start.isSmooth, end.isSmooth});
    const double gamma = (alpha + beta) / 4;
    const Vec half = (end.point - start.point) * 0.5;
    const Vec junction = start.point + half - half.perp() * portable::tan(gamma);
    sides.push_back({{start.point, junction, alpha - gamma, bulge}, start.isSmooth, true});
    sides.push_back({{junction, end.point, beta - gamma, bulge}, true, end.isSmooth});
}

} // namespace

CurvedOutline withCurves(const std::vector<Vec>& corners, bool isLoop, double minInset) {
    std::vector<Knot> all;
    std::ranges::transform(corners, std::back_inserter(all), [](Vec corner) { return Knot{corner}; });
    Knots given(std::move(all), isLoop);
    markRuns(given);
    Knots knots(thinned(given), isLoop);
    shareTurns(knots);

    CurvedOutline outline;
    for (int i = 0; i < knots.sideCount(); ++i) {
        Knot start = knots[i];
        Knot end = knots[i + 1];
        const Vec along = knots.sideAt(i).unit();
        if (start.fillet > 0)
            outline.sides.push_back(
                {{start.point - knots.sideAt(i - 1).unit() * start.fillet, start.point + along * start.fillet,
                  start.turn / 2, start.fillet * std::abs(start.turn) / 4},
                 true,
                 true});
        start.point += along * start.fillet;
        end.point -= along * end.fillet;
        addSides(start, end, outline.sides);
    }
    for (int i = 0; i < given.size(); ++i) {
        // The inset makes room for a hollow side's bulge. Beside a sharp corner, which stays, it needs four times that.
        double hollow = 0;
        for (int near = i - 1; near <= i + 1; ++near)
            hollow = std::max(hollow, given[near].isSmooth ? -given[near].turn : 0);
        const double bulge =
            std::min(hollow * std::max(given[i - 1].length, given[i].length) / 4, 2 * tuning::kMaxBulge);
        const double rounding =
            std::clamp(given[i].turn * std::min(given[i - 1].length, given[i].length) / 8, 0.0, tuning::kMaxBulge / 2);
        const double depth = minInset + rounding + (hollow > 0 ? tuning::kHollowInset : 0) +
                             (given[i - 1].isSmooth && given[i + 1].isSmooth ? bulge : 3 * bulge);
        const Vec inwards = (given.sideAt(i - 1).unit() + given.sideAt(i).unit()).unit().perp();
        outline.insets.push_back(given[i].isSmooth ? inwards * depth : Vec{});
    }
    return outline;
}

} // namespace topple::solver
