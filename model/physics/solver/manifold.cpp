#include "model/physics/solver/manifold.h"

#include <span>

namespace topple::solver {
namespace {

/// A hull at some instant.
struct Figure {
    std::span<const Corner> corners;
    double radius;
    bool oneSided;
    Vec center;
    const Mover& mover;

    bool isCircle() const { return corners.size() == 1; }
    Vec after(std::size_t corner) const { return corners[corner + 1 < corners.size() ? corner + 1 : 0].point; }
    Vec velocityAt(Vec point) const { return mover.velocity + (point - center).left() * mover.spin; }
};

struct Tolerance {
    double slop;
    double reach; ///< What lies farther apart cannot meet.
};

/// A side of one figure, as a line that may part the two.
struct Divider {
    const Figure* owner = nullptr;
    std::size_t side = 0;
    double separation = -kEndless;
    double outlook = -kEndless;
};

/// The separation that would be left a moment later.
double outlookOf(double separation, const Figure& owner, const Figure& other, Vec point, Vec normal) {
    constexpr double kLookAhead = 1.0 / 60;
    return separation + kLookAhead * std::min(0.0, (other.velocityAt(point) - owner.velocityAt(point)).dot(normal));
}

/// The divider that parts them most, and among those that part them within the slop, the one that will go on doing so.
/// Going by that one, what slides over a seam meets the next tile's top and not its side.
struct Dividers {
    Divider widest;
    Divider lasting;

    /// False as soon as one puts them out of reach.
    bool trySidesOf(const Figure& owner, const Figure& other, const Tolerance& tolerance) {
        const double tie = 1e-6 * tolerance.slop;
        for (std::size_t side = 0; side < owner.corners.size(); ++side) {
            const auto& [start, normal] = owner.corners[side];
            const Corner* deepest = nullptr;
            double height = kEndless;
            for (const Corner& corner : other.corners) {
                if (const double own = corner.point.dot(normal); !deepest || own < height) {
                    height = own;
                    deepest = &corner;
                }
            }
            const double separation = height - start.dot(normal) - other.radius;
            if (!widest.owner || separation > widest.separation + tie)
                widest = {&owner, side, separation};
            if (separation > tolerance.reach)
                return false;
            if (separation > -tolerance.slop) {
                const double outlook = outlookOf(separation, owner, other, deepest->point, normal);
                if (outlook > lasting.outlook + tie)
                    lasting = {&owner, side, separation, outlook};
            }
        }
        return true;
    }
};

/// Builds the manifold from either figure's side.
class Meeting {
public:
    Meeting(const Figure& a, const Figure& b, const Tolerance& tolerance) : a_(a), b_(b), tolerance_(tolerance) {}

    Manifold find() {
        if (a_.isCircle() && b_.isCircle()) {
            meetAtCorner(a_, a_.corners[0].point);
            return found_;
        }
        Dividers dividers;
        const bool near = (a_.isCircle() || dividers.trySidesOf(a_, b_, tolerance_)) &&
                          (b_.isCircle() || dividers.trySidesOf(b_, a_, tolerance_));
        const Divider& widest = dividers.widest;
        const Figure& owner = *widest.owner;
        face(owner, owner.corners[widest.side].normal);
        found_.separation = widest.separation;
        if (near && otherThan(owner).isCircle())
            meetCircle(dividers);
        else if (near)
            meetSides(dividers.lasting.owner ? dividers.lasting : widest);
        if (isFromBehind(a_, b_, found_.normal) || isFromBehind(b_, a_, -found_.normal))
            found_.count = 0;
        return found_;
    }

private:
    const Figure& otherThan(const Figure& figure) const { return &figure == &a_ ? b_ : a_; }

    void face(const Figure& owner, Vec outwards) { found_.normal = &owner == &a_ ? outwards : -outwards; }

    void add(const Figure& owner, Vec onOther, double gap) {
        if (gap > tolerance_.reach)
            return;
        const Vec onB = &owner == &a_ ? onOther : onOther + found_.normal * gap;
        found_.points[found_.count++] = {onB - found_.normal * gap - a_.center, onB - b_.center, gap};
    }

    static bool isFromBehind(const Figure& wall, const Figure& other, Vec outwards) {
        if (!wall.oneSided)
            return false;
        const auto& [start, solid] = wall.corners[0];
        double height = 0;
        for (const Corner& corner : other.corners)
            height += (corner.point - start).dot(solid);
        return height < 0 || outwards.dot(solid) < -0.1;
    }

    /// The other figure is a circle.
    void meetAtCorner(const Figure& owner, Vec corner) {
        const Figure& circle = otherThan(owner);
        const Vec way = circle.corners[0].point - corner;
        const double distance = way.length();
        const Vec outwards = distance > 0 ? way * (1 / distance) : Vec{0, 1};
        face(owner, outwards);
        found_.separation = distance - owner.radius - circle.radius;
        add(owner, circle.corners[0].point - outwards * circle.radius, found_.separation);
    }

    void meetCircle(const Dividers& dividers) {
        const Figure& owner = *dividers.widest.owner;
        const Figure& circle = otherThan(owner);
        const auto& [start, normal] = owner.corners[dividers.widest.side];
        const Vec end = owner.after(dividers.widest.side);
        const Vec middle = circle.corners[0].point;
        const bool beforeStart = (middle - start).dot(end - start) < 0;
        if (dividers.widest.separation < -circle.radius || (!beforeStart && (middle - end).dot(end - start) <= 0))
            return add(owner, middle - normal * circle.radius, dividers.widest.separation);
        const Vec corner = beforeStart ? start : end;
        meetAtCorner(owner, corner);
        if (dividers.lasting.outlook > outlookOf(found_.separation, owner, circle, corner, (middle - corner).unit()))
            found_.count = 0;
    }

    /// Cuts the other's nearest side to the length of the divider.
    void meetSides(const Divider& divider) {
        const Figure& owner = *divider.owner;
        const Figure& other = otherThan(owner);
        const auto& [start, normal] = owner.corners[divider.side];
        const auto facing = std::ranges::min_element(other.corners, {},
                                                     [n = normal](const Corner& each) { return each.normal.dot(n); });
        const Vec from = facing->point;
        const Vec side = other.after(facing - other.corners.begin()) - from;
        const Vec along = normal.left();
        const double width = (owner.after(divider.side) - start).dot(along);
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
        const double length = side.dot(facing->normal.left());
        if ((last - first) * length < std::min({tolerance_.slop, width / 2, length / 2}))
            return;
        face(owner, normal);
        for (const double share : {first, last})
            add(owner, from + side * share, (from + side * share - start).dot(normal));
    }

    const Figure& a_;
    const Figure& b_;
    Tolerance tolerance_;
    Manifold found_;
};

/// Of the figures so many seconds from now.
Manifold manifoldAhead(const Hull& a, const Mover& moverA, const Hull& b, const Mover& moverB, double seconds,
                       const Tolerance& tolerance) {
    using Corners = std::array<Corner, kMaxHullCorners>;
    const auto figureOf = [seconds](const Hull& hull, const Mover& mover, Corners& corners) {
        const Vec center = mover.center + mover.velocity * seconds;
        const Turn turn = mover.spin == 0 ? mover.turn : Turn::by(mover.angle + mover.spin * seconds);
        for (std::size_t i = 0; i < hull.corners.size(); ++i)
            corners[i] = {center + turn * hull.corners[i].point, turn * hull.corners[i].normal};
        return Figure{std::span(corners).first(hull.corners.size()), hull.radius, hull.oneSided, center, mover};
    };
    Corners ofA;
    Corners ofB;
    const Figure figureA = figureOf(a, moverA, ofA);
    const Figure figureB = figureOf(b, moverB, ofB);
    return Meeting(figureA, figureB, tolerance).find();
}

} // namespace

Manifold manifoldOf(const Hull& a, const Mover& moverA, const Hull& b, const Mover& moverB, const Tick& tick) {
    constexpr int kMaxAdvances = 16;
    const Vec passing = moverB.velocity - moverA.velocity;
    const double whirl = std::abs(moverA.spin) * a.lever + std::abs(moverB.spin) * b.lever;
    const double travel = (passing.length() + whirl) * tick.seconds;
    const double minExtent = std::min(a.minExtent, b.minExtent);
    const double slop = slopFor(minExtent);
    const Tolerance tolerance{slop, slop + travel + tick.fall};
    const Figure figureA{a.placed, a.radius, a.oneSided, moverA.center, moverA};
    const Figure figureB{b.placed, b.radius, b.oneSided, moverB.center, moverB};
    Manifold manifold = Meeting(figureA, figureB, tolerance).find();
    if (travel < 0.1 * minExtent || a.shape->sensor || b.shape->sensor)
        return manifold;

    // What is fast may miss what lies ahead of it, or hit it at another angle. So the two are moved on, each time by
    // as much as cannot bring them together.
    double time = 0;
    for (int i = 0; i < kMaxAdvances && manifold.separation > slop; ++i) {
        const double closing = whirl - passing.dot(manifold.normal);
        if (closing * (tick.seconds - time) + tick.fall < manifold.separation - slop)
            return {};
        if (closing * (tick.seconds - time) <= manifold.separation - slop)
            break;
        time += (manifold.separation - slop / 4) / closing;
        manifold = manifoldAhead(a, moverA, b, moverB, time, tolerance);
    }
    for (Manifold::Point& point : std::span(manifold.points).first(manifold.count)) {
        const Vec parting = passing + point.armB.left() * moverB.spin - point.armA.left() * moverA.spin;
        point.gap += time * std::max(0.0, -parting.dot(manifold.normal));
    }
    return manifold;
}

} // namespace topple::solver
