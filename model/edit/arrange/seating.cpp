#include "model/edit/arrange/seating.h"

#include "model/geometry/outline.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {
namespace {

constexpr float kSeatingGap = 1e-4F;

/// A shape as the points within a radius of a line, or of a closed outline and its inside.
struct Skeleton {
    Skeleton(const Shape& of, const Transform& place)
        : shape(&of), isSolid(of.type == ShapeType::Box || of.type == ShapeType::Polygon) {
        const bool isRound = of.type == ShapeType::Circle || of.type == ShapeType::Capsule;
        radius = isRound ? of.radius : 0;
        points = of.type == ShapeType::Circle ? Points{of.center, of.center}
                 : isRound                    ? Points{capsuleEnds(of).first, capsuleEnds(of).second}
                                              : outlineOf(of);
        if (isSolid || of.loop)
            points.push_back(points.front());
        for (Vec2& point : points)
            point = place.toWorld(point);
    }

    const Shape* shape;
    bool isSolid;
    float radius = 0;
    Points points;
};

struct Clearance {
    float gap = INFINITY; ///< It is 0 or less for an overlap.
    Vec2 pivot;           ///< Turning about this point keeps the gap there.
};

void narrow(Clearance& least, const Skeleton& own, const Skeleton& other) {
    if ((own.isSolid && outlineContains(own.points, other.points.front())) ||
        (other.isSolid && outlineContains(other.points, own.points.front())))
        least.gap = 0;
    for (std::size_t i = 1; i < own.points.size() && least.gap > 0; ++i) {
        for (std::size_t k = 1; k < other.points.size(); ++k) {
            const std::array ends{own.points[i - 1], own.points[i], other.points[k - 1], other.points[k]};
            least.gap = segmentsCross(ends[0], ends[1], ends[2], ends[3]) ? 0 : least.gap;
            for (std::size_t end = 0; end < ends.size(); ++end) {
                const std::size_t side = end < 2 ? 2 : 0;
                if (const float gap =
                        distanceToSegment(ends[end], ends[side], ends[side + 1]) - own.radius - other.radius;
                    gap < least.gap)
                    least = {gap, ends[end]};
            }
        }
    }
}

/// A body among the shapes that it collides with.
class Surroundings {
public:
    Surroundings(const Draft& draft, const Body& body) : body_(body) {
        for (const Body& other : draft.scene.bodies) {
            for (const Shape& shape : other.shapes) {
                if (other.enabled && other.id != body.id && !shape.sensor)
                    others_.emplace_back(shape, draft.motionOf(other.id).transform());
            }
        }
    }

    /// Looks no farther than the range.
    Clearance at(const Pose& pose, float range) const {
        Clearance least{range};
        const Bounds near = Bounds::around(pose.position, reachOf(body_) + range);
        for (const Shape& shape : body_.shapes) {
            const Skeleton own(shape, Transform(pose.position, pose.angle));
            for (const Skeleton& other : others_) {
                if (!shape.sensor && filtersCollide(shape, *other.shape) &&
                    Bounds::of(other.points)
                        .overlaps({near.low - Vec2{1, 1} * other.radius, near.high + Vec2{1, 1} * other.radius}))
                    narrow(least, own, other);
            }
        }
        return least;
    }

    /// The last pose on the way from 0 to 1 before the gap falls to half of the usual one. No point of the body moves
    /// farther than `travel` on the whole way.
    std::optional<Pose> firstTouch(const std::function<Pose(double)>& poseAt, float travel) const {
        const double least = std::max(reachOf(body_) / 50.0 / travel, 1e-5);
        for (double free = 0; free < 1;) {
            double next = free + std::max<double>(least, (at(poseAt(free), travel).gap - kSeatingGap) / travel);
            if (isClear(poseAt(next))) {
                free = next;
                continue;
            }
            for (int i = 0; i < 30; ++i)
                (isClear(poseAt((free + next) / 2)) ? free : next) = (free + next) / 2;
            return poseAt(free);
        }
        return std::nullopt;
    }

    /// The nearest pose of the same angle that has room.
    std::optional<Pose> freedFrom(const Pose& pose, Vec2 up) const {
        for (int ring = 0; ring < 60; ++ring) {
            for (int ray = 0; ray < (ring == 0 ? 1 : 16); ++ray) {
                const Vec2 way = rotated(up, float(ray % 2 == 0 ? ray / 2 : -(ray + 1) / 2) * kPi / 8);
                const Pose moved{pose.position + way * (reachOf(body_) * float(ring * ring) / 1000), pose.angle};
                if (isClear(moved))
                    return moved;
            }
        }
        return std::nullopt;
    }

private:
    bool isClear(const Pose& pose) const { return at(pose, kSeatingGap).gap > kSeatingGap / 2; }

    const Body& body_;
    std::vector<Skeleton> others_;
};

} // namespace

void seat(Draft& draft, BodyId id, Seating seating) {
    const Body body = *draft.scene.bodies.find(id);
    const Surroundings around(draft, body);
    const Vec2 up = draft.scene.world.gravity == Vec2{} ? Vec2{0, 1} : -normalized(draft.scene.world.gravity);
    const float far = 100 + 100 * reachOf(body);
    const auto slide = [&](const Pose& from, Vec2 way) {
        return around.firstTouch(
            [&](double share) { return Pose{from.position + way * float(share * far), from.angle}; }, far);
    };
    std::optional<Pose> pose = around.freedFrom(draft.motionOf(id).pose(), up);
    pose = pose ? slide(*pose, -up) : pose;
    if (!pose)
        return draft.refuse("there is nothing below it to rest on", describe(body));

    // The next move keeps the first gap, which is widened so that it does not count as the second touch.
    const Vec2 pivot = around.at(*pose, kSeatingGap).pivot + up * (kSeatingGap / 2);
    const Pose landed{pose->position + up * (kSeatingGap / 2), pose->angle};
    Body solid = body;
    solid.type = BodyType::Dynamic;
    const float lever = cross(up, Transform(landed.position, landed.angle).toWorld(massOf(solid).center) - pivot);
    if (seating == Seating::Lean) {
        pose = slide(landed, perpendicular(up) * std::copysign(1.0F, lever));
        if (!pose)
            return draft.refuse("there is nothing to lean on, on the side that it leans to", describe(body));
    } else if (std::abs(lever) > 1e-3F * reachOf(body)) {
        const auto tipped = [&](double share) {
            const float turn = std::copysign(kPi, lever) * float(share);
            return Pose{pivot + rotated(landed.position - pivot, turn), landed.angle + turn};
        };
        pose = around.firstTouch(tipped, 2 * kPi * reachOf(body)).value_or(landed);
    }
    draft.setMotion(id, {pose->position.x, pose->position.y, pose->angle, 0, 0, 0});
}

} // namespace topple
