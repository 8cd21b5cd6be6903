#pragma once

#include "model/physics/common/tuning.h"
#include "model/physics/solver/base/solver_body.h"

#include <span>

namespace topple::solver {

inline constexpr std::size_t kMaxHullCorners = 8;

struct Corner {
    Vec point;
    Vec normal; ///< The outward normal of the side that begins here.
};

/// A convex part of a shape: a circle about one corner, a segment or an arc between two, or a polygon. None has a skin.
struct Hull {
    /// A copy of what each step asks of the shape, which is large and lies elsewhere in memory.
    struct Surface {
        explicit Surface(const Shape& shape);

        float friction;
        float restitution;
        float restitutionThreshold; ///< Infinite if the shape gives none.
        float surfaceSpeed;
        bool sensor;
        bool oneWay;
        bool isUsual; ///< It is no chain, and its filter lets it meet all other usual shapes.
    };

    const Shape* shape;
    Surface surface;
    double radius = 0;         ///< Only a circle has one.
    double rotationRadius = 0; ///< How far a radian of turning can move its outline.
    /// The length to which tolerances are scaled. It is infinite unless the body is dynamic.
    double minExtent = kInfinity;
    double arcRadius = 0; ///< Only an arc has one. It is positive if the arc bulges towards its first normal.
    double bulge = 0;     ///< The most that an arc lies from its chord, or from the side that is drawn.
    float turned = 0;     ///< For a side of a track: see turnsAlong().
    int node = -1;        ///< Its entry in the RestingTree, if it has one.
    std::uint8_t count = 0;
    bool oneSided = false; ///< It is solid only towards its first normal.
    /// They run counter-clockwise, in the body's frame and from its centre of mass.
    std::array<Corner, kMaxHullCorners> allCorners;

    std::span<const Corner> corners() const { return {allCorners.data(), count}; }
    Aabb boxAt(Vec center, Rotation rotation) const {
        Aabb box;
        for (const Corner& corner : corners())
            box.add(center + rotation * corner.point);
        return box.grown(radius + bulge);
    }
};

/// Names a hull by its body and its index among that body's hulls.
struct HullRef {
    BodyIndex body = kGround;
    std::uint32_t number = 0;
};

/// A hull in the world's frame at some instant.
class PosedHull {
public:
    PosedHull(const Hull& shape, const SolverBody& owner) : hull(shape), body(owner) {
        for (std::size_t i = 0; i < hull.count; ++i)
            corners_[i] = {body.center + body.rotation * hull.allCorners[i].point,
                           body.rotation * hull.allCorners[i].normal};
    }

    std::span<const Corner> corners() const { return {corners_, hull.count}; }
    const Corner& operator[](std::size_t corner) const { return corners_[corner]; }
    Vec after(std::size_t corner) const { return corners_[corner + 1 < hull.count ? corner + 1 : 0].point; }
    bool isCircle() const { return hull.count == 1; }
    bool isArc() const { return hull.arcRadius != 0; }
    /// The least of its corners' heights along the direction.
    double lowestAlong(Vec direction) const {
        if (hull.count == 4) // Most polygons are boxes, and this needs no branch.
            return std::min(std::min(corners_[0].point.dot(direction), corners_[1].point.dot(direction)),
                            std::min(corners_[2].point.dot(direction), corners_[3].point.dot(direction)));
        double lowest = corners_[0].point.dot(direction);
        for (std::size_t i = 1; i < hull.count; ++i)
            lowest = std::min(lowest, corners_[i].point.dot(direction));
        return lowest;
    }
    /// The first corner whose point or normal lies least far along the direction.
    std::size_t leastAlong(Vec Corner::* member, Vec direction) const {
        std::size_t best = 0;
        double least = (corners_[0].*member).dot(direction);
        for (std::size_t i = 1; i < hull.count; ++i) {
            const double height = (corners_[i].*member).dot(direction);
            best += (i - best) * std::size_t(height < least);
            least = std::min(least, height);
        }
        return best;
    }

    const Hull& hull;
    const SolverBody& body;

private:
    union { // This spares the narrow phase the clearing of corners that it does not use.
        Corner corners_[kMaxHullCorners];
    };
};

/// Hulls nearer than this touch, and an overlap no deeper is no obstacle.
inline double slopFor(double minExtent) {
    return std::min(tuning::kSlop * minExtent, tuning::kMaxSlop);
}

/// The hulls point at the body's shapes.
std::vector<Hull> hullsOf(const SolverBody& body);

} // namespace topple::solver
