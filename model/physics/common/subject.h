#pragma once

#include "model/core/table.h"
#include "model/physics/common/vec.h"
#include "model/scene/body.h"

namespace topple::solver {

/// A body as forces see it, in either accuracy.
struct Subject {
    Slot slot = 0;
    const Body* body = nullptr;
    double reach = 0; ///< From its origin.

    // The engine fills these in.
    Vec center;
    Turn turn;
    Vec localCenter;
    Vec velocity;
    double spin = 0;
    double mass = 0;
    double inertia = 0; ///< 0 if it cannot turn.
    bool awake = false;

    Vec force;
    Vec thrust; ///< These three and the drag make up the force.
    Vec pull;
    Vec buoyancy;
    double torque = 0;
    bool mustWake = false;

    /// From the centre to a point that is given in the body's frame.
    Vec armTo(Vec2 local) const { return turn * (Vec::of(local) - localCenter); }
    void pushAt(Vec arm, Vec push) {
        force += push;
        torque += arm.cross(push);
    }
};

} // namespace topple::solver
