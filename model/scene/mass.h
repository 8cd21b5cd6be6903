#pragma once

#include "model/scene/body.h"
#include "model/scene/table.h"

namespace topple {

struct MassData {
    float mass = 0;
    Vec2 center;       ///< In the body's frame.
    float inertia = 0; ///< About the centre.

    bool operator==(const MassData&) const = default;
};

float areaOf(const Shape& shape);

/// From the shapes and the overrides. Only a dynamic body has mass; one whose shapes give none gets 1 kg.
MassData massOf(const Body& body);

/// A dynamic body that gets no mass from its shapes or an override.
bool isMassless(const Body& body);

/// By slot.
using Masses = std::shared_ptr<const std::vector<MassData>>;

/// The masses of a table as it is edited. Only those of bodies that changed are worked out again.
class MassCache {
public:
    const Masses& of(const Table<Body>& bodies);
    /// How many masses it has worked out in all.
    std::size_t workDone() const { return workDone_; }

private:
    Table<Body> bodies_;
    Masses masses_;
    std::size_t workDone_ = 0;
};

struct Spring {
    float stiffness = 0;
    float damping = 0;
};

/// The spring that swings at this frequency between two masses, or two inertias. 0 stands for an end that cannot move.
Spring springOf(float hertz, float dampingRatio, float massA, float massB);

} // namespace topple
