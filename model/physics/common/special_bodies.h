#pragma once

#include "model/scene/scene.h"

#include <set>

namespace topple {

/// Lists the few bodies of a scene that need work in each step, so that no step has to search all bodies.
class SpecialBodies {
public:
    /// Takes time in proportion to what has changed since the last call.
    void follow(const Table<Body>& bodies);

    std::set<BodyId> withPaths;
    std::set<BodyId> withSensors;
    std::set<BodyId> withStaticFriction;
    std::set<BodyId> withStickyShapes;
    std::set<BodyId> withStrength; ///< These may shatter.
    std::set<BodyId> withTracks;
    std::set<BodyId> withSurfaces; ///< These have a conveyor or a one-way shape.

private:
    Table<Body> bodies_;
};

} // namespace topple
