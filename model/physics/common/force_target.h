#pragma once

#include "model/core/table.h"
#include "model/physics/common/vec.h"
#include "model/scene/items/body.h"

namespace topple::solver {

/// A body as the force field sees it, in either back end.
struct ForceTarget {
    Slot slot = 0;
    const Body* design = nullptr;
    double maxExtent = 0; ///< The distance from its origin to its farthest point.

    // The back end fills these in.
    Vec center;
    Rotation rotation;
    Vec localCenter;
    Vec velocity;
    double angularVelocity = 0;
    double mass = 0;
    double inertia = 0; ///< 0 if it cannot turn.
    bool awake = false;

    Vec force;
    Vec thrust; ///< Thrust, attraction, buoyancy and drag add up to the force.
    Vec attraction;
    Vec buoyancy;
    double torque = 0;
    bool mustWake = false;
    /// The fluid that moves with the body. While the force acts, the back end adds these to the mass and the inertia
    /// that resist all forces and impulses. They have no weight, and a body that cannot turn still cannot.
    double addedMass = 0;
    double addedInertia = 0;

    /// The vector from the centre of mass to a point that is given in the body's frame.
    Vec armTo(Vec2 local) const { return rotation * (Vec::of(local) - localCenter); }
    void clearForces() {
        force = thrust = attraction = buoyancy = {};
        torque = addedMass = addedInertia = 0;
        mustWake = false;
    }
    void applyForceAt(Vec arm, Vec push) {
        force += push;
        torque += arm.cross(push);
    }
};

} // namespace topple::solver
