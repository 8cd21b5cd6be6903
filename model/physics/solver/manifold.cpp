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

#include "model/physics/solver/manifold.h"

#include "model/core/assertion.h"
#include "model/physics/common/tuning.h"

#include <span>

namespace topple::solver {
namespace {

/// A hull in the world's frame at some instant.
struct PosedHull {
    std::span<const Corner> corners;
    double radius;
    bool oneSided;
    Vec center;
    const SolverBody& body;

    bool isCircle() const { return corners.size() == 1; }
    Vec after(std::size_t corner) const { return corners[corner + 1 < corners.size() ? corner + 1 : 0].point; }
    Vec velocityAt(Vec point) const { return body.velocity + (point - center).perp() * body.angularVelocity; }
};

struct Tolerance {
    double slop;
    double speculative; ///< Hulls that are farther apart cannot meet in this sub-step.
};

/// A side of one hull, whose normal may separate the two.
struct SeparatingAxis {
    const PosedHull* owner = nullptr;
    std::size_t side = 0;
    double separation = -kInfinity;
    double predicted = -kInfinity;
};

/// The separation that would be left a moment later.
double predictedSeparation(double separation, const PosedHull& owner, const PosedHull& other, Vec point, Vec normal) {
    return separation +
           tuning::kPredictionTime * std::min(0.0, (other.velocityAt(point) - owner.velocityAt(point)).dot(normal));
}

/// Finds the axis of greatest separation, and among those within the slop the one of greatest predicted separation.
struct AxisSearch {
    SeparatingAxis widest;
    SeparatingAxis bestPredicted;

    /// Returns false as soon as a side separates the hulls by more than the speculative distance.
    bool trySidesOf(const PosedHull& owner, const PosedHull& other, const Tolerance& tolerance) {
        const double tie = tuning::kAxisTie * tolerance.slop;
        for (std::size_t side = 0; side < owner.corners.size(); ++side) {
            const auto& [start, normal] = owner.corners[side];
            const Corner* deepest = nullptr;
            double height = kInfinity;
            for (const Corner& corner : other.corners) {
                if (const double own = corner.point.dot(normal); !deepest || own < height) {
                    height = own;
                    deepest = &corner;
                }
            }
            const double separation = height - start.dot(normal) - other.radius;
            if (!widest.owner || separation > widest.separation + tie)
                widest = {&owner, side, separation};
            if (separation > tolerance.speculative)
                return false;
            if (separation > -tolerance.slop) {
                const double predicted = predictedSeparation(separation, owner, other, deepest->point, normal);
                if (predicted > bestPredicted.predicted + tie)
                    bestPredicted = {&owner, side, separation, predicted};
            }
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
        if (a_.isCircle() && b_.isCircle()) {
            collideCorner(a_, a_.corners[0].point);
            return found_;
        }
        AxisSearch axes;
        const bool near = (a_.isCircle() || axes.trySidesOf(a_, b_, tolerance_)) &&
                          (b_.isCircle() || axes.trySidesOf(b_, a_, tolerance_));
        const SeparatingAxis& widest = axes.widest;
        const PosedHull& owner = *widest.owner;
        setNormal(owner, owner.corners[widest.side].normal);
        found_.separation = widest.separation;
        if (near && otherThan(owner).isCircle())
            collideCircle(axes);
        else if (near)
            clipSides(axes.bestPredicted.owner ? axes.bestPredicted : widest);
        if (isFromBehind(a_, b_, found_.normal) || isFromBehind(b_, a_, -found_.normal))
            found_.count = 0;
        return found_;
    }

private:
    const PosedHull& otherThan(const PosedHull& hull) const { return &hull == &a_ ? b_ : a_; }

    void setNormal(const PosedHull& owner, Vec outwards) { found_.normal = &owner == &a_ ? outwards : -outwards; }

    void addPoint(const PosedHull& owner, Vec onOther, double separation) {
        if (separation > tolerance_.speculative)
            return;
        TOPPLE_ASSERT(found_.count < 2);
        const Vec onB = &owner == &a_ ? onOther : onOther + found_.normal * separation;
        found_.points[found_.count++] = {onB - found_.normal * separation - a_.center, onB - b_.center, separation};
    }

    static bool isFromBehind(const PosedHull& wall, const PosedHull& other, Vec outwards) {
        if (!wall.oneSided)
            return false;
        const auto& [start, solid] = wall.corners[0];
        double height = 0;
        for (const Corner& corner : other.corners)
            height += (corner.point - start).dot(solid);
        return height < 0 || outwards.dot(solid) < tuning::kOneSidedMinCosine;
    }

    /// The other hull is a circle.
    void collideCorner(const PosedHull& owner, Vec corner) {
        const PosedHull& circle = otherThan(owner);
        const Vec way = circle.corners[0].point - corner;
        const double distance = way.length();
        const Vec outwards = distance > 0 ? way * (1 / distance) : Vec{0, 1};
        setNormal(owner, outwards);
        found_.separation = distance - owner.radius - circle.radius;
        addPoint(owner, circle.corners[0].point - outwards * circle.radius, found_.separation);
    }

    void collideCircle(const AxisSearch& axes) {
        const PosedHull& owner = *axes.widest.owner;
        const PosedHull& circle = otherThan(owner);
        const auto& [start, normal] = owner.corners[axes.widest.side];
        const Vec end = owner.after(axes.widest.side);
        const Vec middle = circle.corners[0].point;
        const bool beforeStart = (middle - start).dot(end - start) < 0;
        if (axes.widest.separation < -circle.radius || (!beforeStart && (middle - end).dot(end - start) <= 0))
            return addPoint(owner, middle - normal * circle.radius, axes.widest.separation);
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
        const auto& [start, normal] = owner.corners[axis.side];
        const auto incident = std::ranges::min_element(other.corners, {},
                                                       [n = normal](const Corner& each) { return each.normal.dot(n); });
        const Vec from = incident->point;
        const Vec side = other.after(incident - other.corners.begin()) - from;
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
        const double length = side.dot(incident->normal.perp());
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

/// The manifold that the hulls will have so many seconds from now.
Manifold manifoldAhead(const Hull& a, const SolverBody& bodyA, const Hull& b, const SolverBody& bodyB, double seconds,
                       const Tolerance& tolerance) {
    using Corners = std::array<Corner, kMaxHullCorners>;
    const auto pose = [seconds](const Hull& hull, const SolverBody& body, Corners& corners) {
        const Vec center = body.center + body.velocity * seconds;
        const Rotation rotation =
            body.angularVelocity == 0 ? body.rotation : Rotation::of(body.angle + body.angularVelocity * seconds);
        for (std::size_t i = 0; i < hull.corners.size(); ++i)
            corners[i] = {center + rotation * hull.corners[i].point, rotation * hull.corners[i].normal};
        return PosedHull{std::span(corners).first(hull.corners.size()), hull.radius, hull.oneSided, center, body};
    };
    Corners ofA;
    Corners ofB;
    const PosedHull posedA = pose(a, bodyA, ofA);
    const PosedHull posedB = pose(b, bodyB, ofB);
    return ManifoldBuilder(posedA, posedB, tolerance).find();
}

} // namespace

Manifold manifoldOf(const Hull& a, const SolverBody& bodyA, const Hull& b, const SolverBody& bodyB,
                    const StepContext& context) {
    const Vec relativeVelocity = bodyB.velocity - bodyA.velocity;
    const double rotationSweep =
        std::abs(bodyA.angularVelocity) * a.rotationRadius + std::abs(bodyB.angularVelocity) * b.rotationRadius;
    const double travel = (relativeVelocity.length() + rotationSweep) * context.dt;
    const double minExtent = std::min(a.minExtent, b.minExtent);
    const double slop = slopFor(minExtent);
    const Tolerance tolerance{slop, slop + travel + context.gravityMargin};
    const PosedHull posedA{a.worldCorners, a.radius, a.oneSided, bodyA.center, bodyA};
    const PosedHull posedB{b.worldCorners, b.radius, b.oneSided, bodyB.center, bodyB};
    Manifold manifold = ManifoldBuilder(posedA, posedB, tolerance).find();
    if (travel < tuning::kFastTravel * minExtent || a.shape->sensor || b.shape->sensor)
        return manifold;

    // Conservative advancement: the hulls are moved on, each time by as much as cannot make them overlap.
    double time = 0;
    for (int i = 0; i < tuning::kMaxAdvances && manifold.separation > slop; ++i) {
        const double closing = rotationSweep - relativeVelocity.dot(manifold.normal);
        if (closing * (context.dt - time) + context.gravityMargin < manifold.separation - slop)
            return {};
        if (closing * (context.dt - time) <= manifold.separation - slop)
            break;
        time += (manifold.separation - slop * tuning::kAdvanceTarget) / closing;
        manifold = manifoldAhead(a, bodyA, b, bodyB, time, tolerance);
    }
    for (Manifold::Point& point : std::span(manifold.points).first(manifold.count)) {
        const Vec pointVelocity =
            relativeVelocity + point.armB.perp() * bodyB.angularVelocity - point.armA.perp() * bodyA.angularVelocity;
        point.separation += time * std::max(0.0, -pointVelocity.dot(manifold.normal));
    }
    return manifold;
}

} // namespace topple::solver
