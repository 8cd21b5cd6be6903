// Splits shapes into convex hulls: a capsule into a box and two circles, a polygon into convex pieces, and a chain into
// segments. Where an outline is curved (curves.cpp), its sides are arcs. A polygon's pieces then end a little behind
// its arcs, and meet only what has sunk in deeply.

#include "model/physics/solver/collision/hull.h"

#include "model/core/assertion.h"
#include "model/core/portable_math.h"
#include "model/geometry/convex_pieces.h"
#include "model/geometry/regions.h"
#include "model/physics/solver/collision/curves.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"

namespace topple::solver {
namespace {

using Outline = std::vector<Vec>;

Outline precise(const Points& points) {
    Outline outline;
    std::ranges::transform(points, std::back_inserter(outline), Vec::of);
    return outline;
}

/// A counter-clockwise outline without doubled points. Unlike cleanOutline() it keeps the corners of small curves.
Points finelyCleaned(const Points& points) {
    Bounds bounds;
    for (const Vec2 point : points)
        bounds.add(point);
    const float tolerance = std::min(kMergeDistance, length(bounds.size()) / 200);
    Points kept{points.front()};
    for (const Vec2 point : points) {
        if (distance(point, kept.back()) > tolerance)
            kept.push_back(point);
    }
    if (kept.size() > 1 && distance(kept.front(), kept.back()) <= tolerance)
        kept.pop_back();
    if (signedArea(kept) < 0)
        std::ranges::reverse(kept);
    return kept;
}

class HullMaker {
public:
    HullMaker(const SolverBody& body, const Shape& shape, std::vector<Hull>& hulls)
        : body_(body), shape_(shape), hulls_(hulls),
          minExtent_(body.isDynamic() ? std::max<double>(minExtentOf(shape), body.minExtent * tuning::kMinHullExtent)
                                      : kInfinity) {}

    void addShape() {
        switch (shape_.type) {
        case ShapeType::Circle: add({Vec::of(shape_.center)}).radius = shape_.radius; break;
        case ShapeType::Box: addBox(shape_.width, shape_.height); break;
        case ShapeType::Capsule:
            addBox(shape_.length, 2 * shape_.radius);
            for (const double end : {-0.5, 0.5})
                add({Vec::of(shape_.center) + Rotation::of(shape_.angle) * Vec{end * shape_.length, 0}}).radius =
                    shape_.radius;
            break;
        case ShapeType::Polygon: addPolygon(); break;
        case ShapeType::Chain: addChain(); break;
        }
    }

private:
    Hull& add(const Outline& outline, bool oneSided = false) {
        TOPPLE_ASSERT(!outline.empty() && outline.size() <= kMaxHullCorners);
        Hull& hull = hulls_.emplace_back(Hull{.shape = &shape_,
                                              .surface = Hull::Surface(shape_),
                                              .minExtent = minExtent_,
                                              .count = std::uint8_t(outline.size()),
                                              .oneSided = oneSided});
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const Vec side = outline[(i + 1) % outline.size()] - outline[i];
            hull.allCorners[i] = {outline[i] - body_.localCenter, -side.unit().perp()};
            hull.rotationRadius = std::max(hull.rotationRadius, hull.allCorners[i].point.length());
        }
        return hull;
    }

    void addBox(double width, double height) {
        const Rotation rotation = Rotation::of(shape_.angle);
        Outline outline;
        for (const Vec side : {Vec{-1, -1}, Vec{1, -1}, Vec{1, 1}, Vec{-1, 1}})
            outline.push_back(Vec::of(shape_.center) + rotation * Vec{side.x * width / 2, side.y * height / 2});
        add(outline);
    }

    /// Returns whether the side is an arc. All parts of a curve are, however flat, so that they share its smooth ends.
    bool addSide(const Arc& arc, bool oneSided) {
        Hull& hull = add({arc.from, arc.to}, oneSided);
        if (arc.halfAngle == 0)
            return false;
        const double angle = std::copysign(std::max(std::abs(arc.halfAngle), tuning::kStraightTurn), arc.halfAngle);
        const auto [sin, cos] = portable::sinCos(angle);
        hull.arcRadius = (arc.to - arc.from).length() / (2 * sin);
        hull.bulge = std::max(std::abs(hull.arcRadius) * (1 - cos), arc.bulge) + tuning::kCurveTolerance;
        return true;
    }

    void addChain() {
        Outline line = precise(withoutDoubledPoints(shape_.points, shape_.loop));
        if (shape_.side == ChainSide::Left)
            std::ranges::reverse(line);
        const bool oneSided = shape_.side != ChainSide::Both;
        const std::size_t first = hulls_.size();
        for (const auto& [arc, startsSmoothly, endsSmoothly] : withCurves(line, shape_.loop).sides) {
            if (!addSide(arc, oneSided))
                continue;
            // An arc collides only between its ends, so a sharp end is a hull of its own.
            const Vec normal = hulls_.back().allCorners[0].normal;
            if (!startsSmoothly)
                add({arc.from}, oneSided).allCorners[0].normal = normal;
            if (!endsSmoothly)
                add({arc.to}, oneSided).allCorners[0].normal = normal;
        }
        if (shape_.isTrack())
            noteTurns(std::span(hulls_).subspan(first));
    }

    /// The hulls are in the order of the line, which is reversed for a chain that is solid on its left.
    void noteTurns(std::span<Hull> hulls) const {
        double turned =
            shape_.side == ChainSide::Left ? turnsAlong(withoutDoubledPoints(shape_.points, false)).back() : 0;
        Vec before = hulls.front().allCorners[0].normal;
        for (Hull& hull : hulls) {
            const Vec normal = hull.allCorners[0].normal;
            turned += portable::atan2(before.cross(normal), before.dot(normal));
            hull.turned = float(turned);
            before = normal;
        }
    }

    void addPolygon() {
        const bool mayCurve = !shape_.sensor && shape_.points.size() > tuning::kMinCurveCorners + 1;
        const Region region = mayCurve ? loopsOf(finelyCleaned(shape_.points)) : Region();
        Region inset = region;
        std::vector<Arc> arcs;
        for (Points& loop : inset) {
            const CurvedOutline curved = withCurves(precise(loop), true, 2 * slopFor(minExtentOf(shape_)));
            for (const auto& [arc, startsSmoothly, endsSmoothly] : curved.sides) {
                if (startsSmoothly || endsSmoothly)
                    arcs.push_back(arc);
            }
            for (std::size_t i = 0; i < loop.size(); ++i)
                loop[i] += curved.insets[i].rounded();
        }
        std::vector<Points> cores{shape_.points};
        try { // Where the polygon is thin, its inset outline crosses itself.
            if (Cutter cutter; !arcs.empty())
                cores = cutter.outlines(cutter.intersection(inset, region));
        } catch (const TooIntricate&) {
            arcs.clear();
        }
        for (const Arc& arc : arcs)
            addSide(arc, true);
        for (const Points& core : cores) {
            for (const Points& piece : convexPieces(core, kMaxHullCorners))
                add(precise(piece));
        }
    }

    const SolverBody& body_;
    const Shape& shape_;
    std::vector<Hull>& hulls_;
    double minExtent_;
};

} // namespace

Hull::Surface::Surface(const Shape& shape)
    : friction(shape.friction), restitution(shape.restitution),
      restitutionThreshold(shape.restitutionThreshold.value_or(std::numeric_limits<float>::infinity())),
      surfaceSpeed(shape.surfaceSpeed), sensor(shape.sensor), oneWay(shape.oneWay),
      isUsual(shape.type != ShapeType::Chain && shape.group >= 0 && (shape.category & shape.mask & 1) != 0) {}

std::vector<Hull> hullsOf(const SolverBody& body) {
    std::vector<Hull> hulls;
    for (const Shape& shape : body.design->shapes)
        HullMaker(body, shape, hulls).addShape();
    return hulls;
}

} // namespace topple::solver
