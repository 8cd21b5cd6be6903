#pragma once

#include "model/scene/items/convex_part.h"

#include <array>

namespace topple {

/// One number for each way in which a body can move: along x, along y, and turning.
using Axes = std::array<float, 3>;

/// A body as the liquid sees it during one step. It follows the path that the engine has given the body, and yields to
/// the liquid as the body will.
struct Obstacle {
    BodyId id{};
    std::shared_ptr<const std::vector<ConvexPart>> parts;
    Vec2 localCenter;
    float reach = 0; ///< From the centre of mass.
    bool isDynamic = false;

    Axes pose{}; ///< Of the centre of mass.
    Axes velocity{};
    Axes acceleration{};
    Axes inverseMass{};
    Transform place; ///< It follows from the pose.

    float weight = 0;  ///< In newtons.
    float density = 0; ///< The mean over its shapes.
    bool isGeared = false;
    Axes uplift{};     ///< The force and the torque that act in this step.
    Axes nextUplift{}; ///< What the gaps ask for now.

    Axes impulse{};     ///< What the liquid has given it in this step.
    float pressing = 0; ///< The sum of the sizes of the pressure's impulses.
    float wetMass = 0;  ///< The mass of the layer of particles that presses on it, times the seconds for which it does.
    bool isTouched = false;

    Vec2 center() const { return {pose[0], pose[1]}; }
    Vec2 velocityAt(Vec2 point) const {
        return Vec2{velocity[0], velocity[1]} + perpendicular(point - center()) * velocity[2];
    }
    /// No point of it is faster than this within so many seconds, unless the liquid speeds it up.
    float topSpeed(float seconds) const {
        const auto most = [&](int axis) { return std::abs(velocity[axis]) + std::abs(acceleration[axis]) * seconds; };
        return length({most(0), most(1)}) + most(2) * reach;
    }
    float inverseMassAt(Vec2 point, Vec2 direction) const {
        const float arm = cross(point - center(), direction);
        return inverseMass[0] * direction.x * direction.x + inverseMass[1] * direction.y * direction.y +
               inverseMass[2] * arm * arm;
    }
    void applyImpulse(Vec2 point, Vec2 blow) {
        const Axes shares{blow.x, blow.y, cross(point - center(), blow)};
        for (int axis = 0; axis < 3; ++axis) {
            impulse[axis] += shares[axis];
            velocity[axis] += shares[axis] * inverseMass[axis];
        }
        isTouched = true;
    }
    void updatePlace() {
        place = Transform({}, pose[2]);
        place.origin = center() - place.rotate(localCenter);
    }
    ConvexPart::Separation separationOf(const ConvexPart& part, Vec2 point) const {
        const ConvexPart::Separation local = part.separationOf(place.toLocal(point));
        return {local.distance, place.rotate(local.normal)};
    }
};

} // namespace topple
