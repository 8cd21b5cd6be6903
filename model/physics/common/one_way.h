#pragma once

#include "model/scene/items/body.h"

namespace topple {

/// A contact between two solid shapes, of which at least one is one-way. Directions are the world's. Positions may be
/// relative to any one point, which should be near, as floats are coarse far from the origin.
struct OneWayContact {
    struct Side {
        const Body& body;
        const Shape& shape;
        Transform place; ///< The body's frame.
        Vec2 center;     ///< The centre of mass.
        Vec2 velocity;   ///< The velocity of that centre.
        float angularVelocity = 0;
        Vec2 point; ///< The mean of the contact points, on this side's surface.
    };

    Side a;
    Side b;
    Vec2 normal;            ///< It points from a to b.
    float separation = 0;   ///< The least of the contact points'. It is negative in an overlap.
    float tolerance = 0;    ///< Metres by which a landing body may have sunk in.
    bool wasLoaded = false; ///< The contact pushed in the last sub-step.
};

/// Whether the contact is to be ignored. It reads nothing but its argument, so any thread may call it.
bool passesThrough(const OneWayContact& contact);

} // namespace topple
