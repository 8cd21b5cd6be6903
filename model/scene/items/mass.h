#pragma once

#include "model/scene/items/body_cache.h"
#include "model/scene/items/joint.h"

namespace topple {

struct MassData {
    float mass = 0;
    Vec2 center;       ///< In the body's frame.
    float inertia = 0; ///< About the centre.

    bool operator==(const MassData&) const = default;
};

float areaOf(const Shape& shape);

/// Mass follows from the shapes and the overrides. Only a dynamic body has any, and gets 1 kg if its shapes give none.
MassData massOf(const Body& body);

/// A dynamic body that gets no mass from its shapes or an override.
bool isMassless(const Body& body);

using MassCache = BodyCache<MassData, massOf>;
using Masses = MassCache::Values;

struct Spring {
    float stiffness = 0;
    float damping = 0;
};

/// The spring that swings at this frequency between two masses, or two inertias. 0 stands for an end that cannot move.
Spring springOf(float hertz, float dampingRatio, float massA, float massB);
/// The joint's spring between such masses.
Spring springOf(const Joint& joint, float massA, float massB);
/// The same spring given by frequency and damping ratio alone, as other engines want it.
Joint withFrequency(Joint joint, float massA, float massB);
/// What a spring of that joint swings at this end: the inertia for a weld, and otherwise the mass.
float sprungMassOf(const Joint& joint, const Body* body);

/// Half the thickness of a solid shape where it is thinnest, or near that. 0 for a chain.
float minExtentOf(const Shape& shape);
/// The greatest such extent among the body's shapes.
float minExtentOf(const Body& body);

} // namespace topple
