// The narrow phase for arcs. An arc with the centre c and the radius R meets a circle of radius r about p, or a corner
// (r = 0), with
//
//   n = ±(p - c)/|p - c|,   s = ±|p - c| - R - r
//
// where the sign and R are negative on its hollow side. It does so only while p lies between the normals at its ends.
// Its neighbours in a curve have the same normals there, so a body that slides along has one contact at all times.

#include "model/physics/solver/collision/arcs.h"

namespace topple::solver {
namespace {

/// One side of an arc, in the world's frame.
struct ArcFace {
    /// The face looks roughly in that direction.
    ArcFace(const PosedHull& arc, Vec outwards) : from(arc[0].point), to(arc[1].point) {
        const double own = arc.hull.arcRadius;
        const Vec half = (to - from) * 0.5;
        center = from + half - arc[0].normal * std::copysign(std::sqrt(own * own - half.dot(half)), own);
        startTangent = (from - center).perp() * (1 / own);
        endTangent = (to - center).perp() * (1 / own);
        const bool isFront = outwards.dot(arc[0].normal) >= 0;
        radius = isFront ? own : -own;
        isSolid = isFront || !arc.hull.oneSided;
    }

    /// Whether the point lies between the normals at the ends. Kinks leave a gap that grows with the distance.
    bool spans(Vec point, double distance) const {
        const double margin = tuning::kMaxKink * (std::abs(distance) + (to - from).length());
        return (point - from).dot(startTangent) >= -margin && (to - point).dot(endTangent) >= -margin;
    }

    Vec from;
    Vec to;
    Vec center;
    Vec startTangent;
    Vec endTangent;
    double radius = 0; ///< Negative on the hollow side.
    bool isSolid = false;
};

class ArcCollider {
public:
    ArcCollider(const PosedHull& arc, const PosedHull& other, const Tolerance& tolerance, const Manifold& chord)
        : arc_(arc), other_(other), tolerance_(tolerance), chord_(chord), outwards_(outwards()), face_(arc, outwards_),
          found_{.separation = chord.separation - arc.hull.bulge - other.hull.bulge,
                 .normal = chord.isFlipped ? -chord.normal : chord.normal,
                 .bend = face_.radius > 0 ? 1 : -1,
                 .referenceRadius = face_.radius},
          deepest_(std::min(found_.separation, 0.0) - tolerance.slop - 2 * arc.hull.bulge) {}

    Manifold find() {
        if (found_.separation > tolerance_.speculative || !face_.isSolid)
            return found_;
        if (other_.isCircle())
            addCircle(other_[0].point, other_.hull.radius);
        else if (other_.isArc())
            addArc();
        else
            addPolygon();
        return found_;
    }

private:
    /// A point inside the other hull and near the arc, if it has a corner there or is a circle.
    std::optional<Vec> probeNear(const ArcFace& front) const {
        if (other_.isCircle())
            return other_[0].point;
        const double depth = std::min(arc_.hull.minExtent, other_.hull.minExtent);
        std::optional<Vec> probe;
        double nearest = 2 * (arc_.hull.bulge + depth);
        for (std::size_t i = 0, before = other_.hull.count - 1; other_.hull.count > 2 && i < other_.hull.count;
             before = i++) {
            const Vec inside = other_[i].point - (other_[before].normal + other_[i].normal) * depth;
            if (const double height = std::abs((inside - front.from).dot(arc_[0].normal));
                height < nearest && front.spans(other_[i].point, 0)) {
                nearest = height;
                probe = inside;
            }
        }
        return probe;
    }

    /// The direction from the arc to the other hull.
    Vec outwards() const {
        const Vec normal = arc_[0].normal;
        if (other_.isArc()) // Two short chords tell nothing of it, but a polygon's side does.
            return arc_.hull.shape->type == ShapeType::Polygon ? normal : -other_[0].normal;
        const ArcFace front(arc_, normal);
        const std::optional<Vec> probe = probeNear(front);
        if (!probe)
            return chord_.isFlipped ? -chord_.normal : chord_.normal;
        const double overChord = (*probe - front.from).dot(normal);
        if (std::abs(overChord) > 2 * arc_.hull.bulge)
            return normal * overChord;
        const double overArc =
            ((*probe - front.center).length() - std::abs(front.radius)) * (front.radius > 0 ? 1 : -1);
        if (std::abs(overArc) > arc_.hull.bulge)
            return normal * overArc;
        // The hull may be between the arc and the side that is drawn. If it rests there, it was put on top of that
        // side.
        const bool rests = (other_.body.velocity - arc_.body.velocity).length() < tuning::kPlacedSpeed;
        const double upwards = -normal.dot(tolerance_.gravity.unit());
        return arc_.hull.oneSided
                   ? normal
                   : normal * (rests && std::abs(upwards) > tuning::kOneWayMinCosine ? upwards : overArc);
    }

    void addCircle(Vec middle, double radius) {
        const Vec way = middle - face_.center;
        const double distance = way.length();
        const Vec normal = way * (found_.bend / distance);
        const double separation = found_.bend * distance - face_.radius - radius;
        const Vec onArc = middle - normal * (radius + separation);
        if (!(distance > 0) || (face_.radius < 0 && radius >= -face_.radius) || separation > tolerance_.speculative ||
            separation < deepest_ || !face_.spans(onArc, radius) ||
            (onArc - face_.from).length() > 2 * (face_.to - face_.from).length() + tuning::kMaxKink * radius)
            return;
        const Manifold::Point point{normal, onArc - arc_.body.center, middle - normal * radius - other_.body.center,
                                    separation};
        found_.incidentRadius = radius;
        auto& points = found_.points;
        if (found_.count < 2)
            points[found_.count++] = point;
        else if (Manifold::Point& farther = points[points[1].separation > points[0].separation];
                 separation < farther.separation)
            farther = point;
    }

    void addArc() {
        const ArcFace second(other_, -outwards_);
        if (!second.isSolid || (face_.radius < 0 && second.radius < 0))
            return;
        if (second.radius < 0) { // The hollow arc is the reference.
            Manifold chord = chord_;
            chord.isFlipped = !chord.isFlipped;
            found_ = ArcCollider(other_, arc_, tolerance_, chord).find();
            found_.isFlipped = true;
            return;
        }
        deepest_ = -std::min(arc_.hull.minExtent, other_.hull.minExtent);
        addCircle(second.center, second.radius);
        if (found_.count > 0 &&
            !second.spans(other_.body.center + found_.points[0].armB, face_.radius > 0 ? face_.radius : 0))
            found_.count = 0;
    }

    void addPolygon() {
        for (const Corner& corner : other_.corners())
            addCircle(corner.point, 0);
        if (face_.radius < 0)
            return;
        // The round side may meet a flat side first. Failing that, its chord keeps its ends out, as the touch can leap
        // along a flat curve. On a wheel those ends would seem about to hit.
        const auto nearestOf = [](const Manifold& manifold) {
            double nearest = kInfinity;
            for (const Manifold::Point& point : std::span(manifold.points).first(manifold.count))
                nearest = std::min(nearest, point.separation);
            return nearest;
        };
        const double bound = found_.separation;
        const bool isWheel = arc_.body.isDynamic() && face_.radius < 2 * arc_.hull.rotationRadius;
        if (!isWheel && nearestOf(chord_) < nearestOf(found_))
            found_ = chord_;
        for (std::size_t side = 0; side < other_.hull.count; ++side) {
            const auto& [start, normal] = other_[side];
            const Vec onArc = face_.center - normal * face_.radius;
            const double separation = (onArc - start).dot(normal);
            if (normal.dot(outwards_) < 0 && (side == 0 || !other_.hull.oneSided) && face_.spans(onArc, 0) &&
                separation >= deepest_ && separation <= tolerance_.speculative &&
                (onArc - start).dot(normal.perp()) >= 0 && (other_.after(side) - onArc).dot(normal.perp()) >= 0) {
                const Manifold::Point point{normal, onArc - normal * separation - other_.body.center,
                                            onArc - arc_.body.center, separation};
                found_ = {
                    .isFlipped = true, .normal = normal, .incidentRadius = face_.radius, .count = 1, .points = {point}};
            }
        }
        found_.separation = bound;
    }

    const PosedHull& arc_;
    const PosedHull& other_;
    Tolerance tolerance_;
    const Manifold& chord_;
    Vec outwards_;
    ArcFace face_;
    Manifold found_;
    double deepest_; ///< A point that lies deeper is behind the arc, and does not overlap it.
};

} // namespace

Manifold manifoldOfArc(const PosedHull& arc, const PosedHull& other, const Tolerance& tolerance,
                       const Manifold& chord) {
    return ArcCollider(arc, other, tolerance, chord).find();
}

} // namespace topple::solver
