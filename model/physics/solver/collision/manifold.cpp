// The narrow phase. For the side of one hull through p with the normal n, and the corners q of the other:
//
//   separation             s = min (q - p)·n - radius
//   predicted separation   s + T min(0, v·n), with the relative velocity v at the deepest corner
//
// The separating axis test takes the side with the greatest s. Among sides within the slop it prefers the greatest
// predicted separation, so that a body which slides over a seam meets the top of the next tile and not its side. The
// incident side is then clipped to that reference side, which gives up to two points. Points that are still apart are
// kept as speculative contacts. Fast pairs are first moved on by conservative advancement (Mirtich, "Impulse-based
// Dynamic Simulation of Rigid Body Systems", 1996).

#include "model/physics/solver/collision/manifold.h"

#include "model/core/assertion.h"
#include "model/physics/solver/collision/arcs.h"

#include <bit>

namespace topple::solver {
namespace {

/// A side of one hull, whose normal may separate the two.
struct SeparatingAxis {
    const PosedHull* owner = nullptr;
    std::size_t side = 0;
    double separation = -kInfinity;
    double predicted = -kInfinity;
};

/// The separation that would be left a moment later.
inline double predictedSeparation(double separation, const PosedHull& owner, const PosedHull& other, Vec point,
                                  Vec normal) {
    const Vec velocity =
        other.body.velocityAt(point - other.body.center) - owner.body.velocityAt(point - owner.body.center);
    return separation + tuning::kPredictionTime * std::min(0.0, velocity.dot(normal));
}

/// Finds the axis of greatest separation, and among those within the slop the one of greatest predicted separation.
struct AxisSearch {
    SeparatingAxis widest;
    SeparatingAxis bestPredicted;

    /// Returns false if a side separates the hulls by more than the speculative distance.
    bool trySidesOf(const PosedHull& owner, const PosedHull& other, const Tolerance& tolerance) {
        const double tie = tuning::kAxisTie * tolerance.slop;
        // This loop has no branch that depends on the poses, as none could be predicted.
        std::array<double, kMaxHullCorners> separations{};
        double greatest = widest.owner ? widest.separation : std::numeric_limits<double>::lowest();
        std::size_t best = kMaxHullCorners;
        unsigned near = 0;
        for (std::size_t side = 0; side < owner.hull.count; ++side) {
            const auto& [start, normal] = owner[side];
            const double separation = separations[side] =
                other.lowestAlong(normal) - start.dot(normal) - other.hull.radius;
            best += (side - best) * std::size_t(separation > greatest + tie);
            greatest = std::max(greatest, separation);
            near |= unsigned(separation > -tolerance.slop) << side;
        }
        if (best < kMaxHullCorners || !widest.owner)
            widest = {&owner, best % kMaxHullCorners, separations[best % kMaxHullCorners]};
        if (widest.separation > tolerance.speculative)
            return false;
        for (; near != 0; near &= near - 1) {
            const std::size_t side = std::countr_zero(near);
            const Vec normal = owner[side].normal;
            const Vec deepest = other[other.leastAlong(&Corner::point, normal)].point;
            const double predicted = predictedSeparation(separations[side], owner, other, deepest, normal);
            if (predicted > bestPredicted.predicted + tie)
                bestPredicted = {&owner, side, separations[side], predicted};
        }
        return true;
    }
};

/// Builds the manifold of two hulls. The owner is the one that has the reference side or corner.
class ManifoldBuilder {
public:
    ManifoldBuilder(const PosedHull& a, const PosedHull& b, const Tolerance& tolerance)
        : a_(a), b_(b), tolerance_(tolerance) {}

    Manifold find() {
        if (a_.isCircle() && b_.isCircle())
            collideCorner(a_, a_[0].point);
        else
            collideSides();
        const Vec normal = found_.isFlipped ? -found_.normal : found_.normal;
        if (isFromBehind(a_, b_, normal) || isFromBehind(b_, a_, -normal))
            found_.count = 0;
        return found_;
    }

private:
    void collideSides() {
        AxisSearch axes;
        const bool near = (a_.isCircle() || axes.trySidesOf(a_, b_, tolerance_)) &&
                          (b_.isCircle() || axes.trySidesOf(b_, a_, tolerance_));
        const SeparatingAxis& widest = axes.widest;
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): At least one hull has sides, as find() has checked.
        const PosedHull& owner = *widest.owner;
        setNormal(owner, owner[widest.side].normal);
        found_.separation = widest.separation;
        if (near && otherThan(owner).isCircle())
            collideCircle(axes);
        else if (near)
            clipSides(axes.bestPredicted.owner ? axes.bestPredicted : widest);
    }

    const PosedHull& otherThan(const PosedHull& hull) const { return &hull == &a_ ? b_ : a_; }

    void setNormal(const PosedHull& owner, Vec outwards) {
        found_.isFlipped = &owner != &a_;
        found_.normal = outwards;
        found_.incidentRadius = otherThan(owner).hull.radius;
    }

    void addPoint(const PosedHull& owner, Vec onOther, double separation) {
        if (separation > tolerance_.speculative)
            return;
        TOPPLE_ASSERT(found_.count < 2);
        found_.points[found_.count++] = {found_.normal, onOther - found_.normal * separation - owner.body.center,
                                         onOther - otherThan(owner).body.center, separation};
    }

    static bool isFromBehind(const PosedHull& wall, const PosedHull& other, Vec outwards) {
        if (!wall.hull.oneSided)
            return false;
        const auto& [start, solid] = wall[0];
        double height = 0;
        for (const Corner& corner : other.corners())
            height += (corner.point - start).dot(solid);
        return height < 0 || outwards.dot(solid) < tuning::kOneSidedMinCosine;
    }

    /// The other hull is a circle.
    void collideCorner(const PosedHull& owner, Vec corner) {
        const PosedHull& circle = otherThan(owner);
        const Vec way = circle[0].point - corner;
        const double distance = way.length();
        const Vec outwards = distance > 0 ? way * (1 / distance) : Vec{0, 1};
        setNormal(owner, outwards);
        found_.bend = 1;
        found_.referenceRadius = owner.hull.radius;
        found_.separation = distance - owner.hull.radius - circle.hull.radius;
        addPoint(owner, circle[0].point - outwards * circle.hull.radius, found_.separation);
    }

    void collideCircle(const AxisSearch& axes) {
        const PosedHull& owner = *axes.widest.owner;
        const PosedHull& circle = otherThan(owner);
        const auto& [start, normal] = owner[axes.widest.side];
        const Vec end = owner.after(axes.widest.side);
        const Vec middle = circle[0].point;
        const bool beforeStart = (middle - start).dot(end - start) < 0;
        if (axes.widest.separation < -circle.hull.radius || (!beforeStart && (middle - end).dot(end - start) <= 0))
            return addPoint(owner, middle - normal * circle.hull.radius, axes.widest.separation);
        const Vec corner = beforeStart ? start : end;
        collideCorner(owner, corner);
        if (axes.bestPredicted.predicted >
            predictedSeparation(found_.separation, owner, circle, corner, (middle - corner).unit()))
            found_.count = 0;
    }

    /// Clips the incident side to the length of the reference side.
    void clipSides(const SeparatingAxis& axis) {
        const PosedHull& owner = *axis.owner;
        const PosedHull& other = otherThan(owner);
        const auto& [start, normal] = owner[axis.side];
        const std::size_t incident = other.leastAlong(&Corner::normal, normal);
        const Vec from = other[incident].point;
        const Vec side = other.after(incident) - from;
        const Vec along = normal.perp();
        const double width = (owner.after(axis.side) - start).dot(along);
        const double offset = (from - start).dot(along);
        const double slope = side.dot(along);
        double first = 0;
        double last = 1;
        if (slope != 0) {
            first = std::max(first, (slope > 0 ? -offset : width - offset) / slope);
            last = std::min(last, (slope > 0 ? width - offset : -offset) / slope);
        } else if (offset < 0 || offset > width) {
            return;
        }
        // Corners that overlap by less than the slop brush past each other.
        const double length = side.dot(other[incident].normal.perp());
        if ((last - first) * length < std::min({tolerance_.slop, width / 2, length / 2}))
            return;
        setNormal(owner, normal);
        for (const double share : {first, last})
            addPoint(owner, from + side * share, (from + side * share - start).dot(normal));
    }

    const PosedHull& a_;
    const PosedHull& b_;
    Tolerance tolerance_;
    Manifold found_;
};

} // namespace

Manifold manifoldOf(const PosedHull& a, const PosedHull& b, const Tolerance& tolerance) {
    if (!a.isArc() && !b.isArc())
        return ManifoldBuilder(a, b, tolerance).find();
    const PosedHull& arc = a.isArc() ? a : b;
    const PosedHull& other = a.isArc() ? b : a;
    const Tolerance wider{tolerance.slop, tolerance.speculative + a.hull.bulge + b.hull.bulge, tolerance.gravity};
    Manifold manifold = manifoldOfArc(arc, other, tolerance, ManifoldBuilder(arc, other, wider).find());
    manifold.isFlipped ^= !a.isArc();
    return manifold;
}

Manifold manifoldAhead(const PosedHull& a, const PosedHull& b, const Tolerance& tolerance, const StepContext& context,
                       Manifold present) {
    const double rotationSpeed = rotationSpeedOf(a.hull, a.body, b.hull, b.body);
    Manifold manifold = present;
    // The hulls are moved on, each time by as much as cannot make them overlap.
    double time = 0;
    for (int i = 0; i < tuning::kMaxAdvances && manifold.separation > tolerance.slop; ++i) {
        const double closing =
            rotationSpeed +
            (a.body.velocity - b.body.velocity).dot(manifold.isFlipped ? -manifold.normal : manifold.normal);
        const double travel = closing * (context.dt - time);
        if (travel + context.gravityMargin < manifold.separation - tolerance.slop) {
            present.count = 0;
            return present;
        }
        if (travel <= manifold.separation - tolerance.slop)
            break;
        time += (manifold.separation - tolerance.slop * tuning::kAdvanceTarget) / closing;
        manifold = manifoldOf({a.hull, a.body.after(time)}, {b.hull, b.body.after(time)}, tolerance);
    }
    const SolverBody& reference = manifold.isFlipped ? b.body : a.body;
    const SolverBody& incident = manifold.isFlipped ? a.body : b.body;
    for (Manifold::Point& point : std::span(manifold.points).first(manifold.count)) {
        const Vec closing = reference.velocityAt(point.armA) - incident.velocityAt(point.armB);
        point.separation += time * std::max(0.0, closing.dot(point.normal));
    }
    return manifold;
}

} // namespace topple::solver
