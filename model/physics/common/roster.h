#pragma once

#include "model/scene/scene.h"

#include <set>

namespace topple {

/// The few bodies of a scene that need more than stepping, so that the others cost nothing.
class Roster {
public:
    /// Takes time in proportion to what has changed since the last call.
    void follow(const Table<Body>& bodies);

    std::set<BodyId> withPaths;
    std::set<BodyId> withSensors;
    std::set<BodyId> withSurfaces; ///< Conveyors and one-way shapes.

private:
    Table<Body> bodies_;
};

} // namespace topple
