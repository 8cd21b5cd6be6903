// A one-way shape stops a body that lands on it, and goes on carrying it however far a load presses it in. A body lands
// if all of this holds:
//
//   - The surface faces the platform's +y, and the body neither rises from it nor has sunk into it.
//   - The surface is on the outside of the platform, and is no seam between its shapes or their convex pieces.
//   - No part of the body is still in the platform or under that surface.
//   - The body has not come from the side. A round one would otherwise be stopped by a corner that a box passes.
//
// All of it is worked out in the platform's frame.

#include "model/physics/common/one_way.h"

#include "model/physics/common/tuning.h"
#include "model/scene/items/rays.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {
namespace {

Vec2 velocityAt(const OneWayContact::Side& side, Vec2 point) {
    return side.velocity + perpendicular(point - side.center) * side.angularVelocity;
}

/// A loop counts as filled, unless it has one solid side, which may be the inner one.
bool encloses(const Shape& shape, Vec2 point) {
    if (shape.type == ShapeType::Chain)
        return shape.loop && shape.side == ChainSide::Both && outlineContains(shape.points, point);
    return shape.type == ShapeType::Polygon ? outlineContains(shape.points, point) : distanceToShape(shape, point) == 0;
}

bool meets(const Shape& shape, Vec2 from, Vec2 to) {
    return encloses(shape, from) || castRay(shape, from, to);
}

class Landing {
public:
    /// The normal points out of the platform.
    Landing(const OneWayContact::Side& platform, const OneWayContact::Side& other, Vec2 normal, float tolerance)
        : platform_(platform), other_(other), normal_(platform.place.unrotate(normal)),
          point_(platform.place.toLocal(platform.point)), tolerance_(tolerance) {}

    bool holds() const {
        const Vec2 parting = velocityAt(other_, other_.point) - velocityAt(platform_, platform_.point);
        return normal_.y > tuning::kOneWayMinCosine &&
               dot(platform_.place.unrotate(parting), normal_) < tuning::kOneWayMaxRise && !isOnSeam() &&
               !isPartlyUnder() && !comesFromSide();
    }

private:
    bool isOfPlatform(const Shape& shape) const {
        return shape.oneWay && !shape.sensor && filtersCollide(shape, other_.shape);
    }
    bool isOfBody(const Shape& shape) const { return !shape.sensor && filtersCollide(shape, platform_.shape); }

    Vec2 inBodyFrame(Vec2 point) const { return other_.place.toLocal(platform_.place.toWorld(point)); }

    /// The point of one of the body's shapes that lies farthest in a direction.
    Vec2 farthest(const Shape& shape, Vec2 direction) const {
        const Vec2 own = farthestAlong(shape, other_.place.unrotate(platform_.place.rotate(direction)));
        return platform_.place.toLocal(other_.place.toWorld(own));
    }

    /// The same for the whole body.
    Vec2 farthest(Vec2 direction) const {
        Vec2 best = farthest(other_.shape, direction);
        for (const Shape& shape : other_.body.shapes) {
            if (const Vec2 own = isOfBody(shape) ? farthest(shape, direction) : best; dot(own - best, direction) > 0)
                best = own;
        }
        return best;
    }

    bool isOnSeam() const {
        return std::ranges::any_of(platform_.body.shapes, [this](const Shape& shape) {
            return isOfPlatform(shape) && encloses(shape, point_ + normal_ * (tolerance_ / 2));
        });
    }

    /// What hangs down beside the platform, as the legs of a table may, is not under it.
    bool isPartlyUnder() const {
        return std::ranges::any_of(other_.body.shapes, [this](const Shape& part) {
            const Vec2 lowest = farthest(part, -normal_);
            const float depth = dot(point_ - lowest, normal_);
            if (depth <= tolerance_ || !isOfBody(part))
                return false;
            const auto isOverLowest = [&](const Shape& shape) {
                return isOfPlatform(shape) &&
                       meets(shape, lowest + normal_ * tolerance_, lowest + normal_ * (depth + tolerance_));
            };
            return meets(part, inBodyFrame(point_ - normal_ * tolerance_), inBodyFrame(point_ - normal_ * depth)) ||
                   std::ranges::any_of(platform_.body.shapes, isOverLowest);
        });
    }

    /// Whether the box around the body, on its present course, has entered through the platform's side.
    bool comesFromSide() const {
        const Vec2 ahead{normal_.x > 0 ? -1.0F : 1.0F, 0};
        const Vec2 course = platform_.place.unrotate(other_.velocity - velocityAt(platform_, platform_.point));
        const float advance = dot(course, ahead);
        if (std::abs(normal_.x) < tuning::kOneWayLevelSine || advance < tuning::kOneWayMinAdvance)
            return false;
        const Vec2 foot = farthest({0, -1}) + Vec2{0, tolerance_};
        const float depth = point_.y - foot.y;
        if (depth <= 0 || advance * depth < -course.y * dot(farthest(ahead) - point_, ahead))
            return false;
        // A slope that reaches down to the body's foot is no side.
        std::optional<RayHit> first;
        for (const Shape& shape : platform_.body.shapes) {
            const auto hit = isOfPlatform(shape) ? castRay(shape, foot, {point_.x, foot.y}) : std::nullopt;
            if (hit && (!first || hit->share < first->share))
                first = hit;
        }
        return !first || first->normal.y <= tuning::kOneWayMinCosine;
    }

    const OneWayContact::Side& platform_;
    const OneWayContact::Side& other_;
    Vec2 normal_;
    Vec2 point_;
    float tolerance_;
};

} // namespace

bool passesThrough(const OneWayContact& contact) {
    const auto& [a, b, normal, separation, tolerance, wasLoaded] = contact;
    return !wasLoaded && (separation < -tolerance || (a.shape.oneWay && !Landing(a, b, normal, tolerance).holds()) ||
                          (b.shape.oneWay && !Landing(b, a, -normal, tolerance).holds()));
}

} // namespace topple
