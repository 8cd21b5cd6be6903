#pragma once

#include "widgets/tools/handles.h"

namespace topple {

/// Points that can be dragged, added and removed. Those that coincide, as at a corner of a curve or on the way to a
/// hole, are one vertex.
struct Outline {
    Points points;
    bool closed = false;
    Transform place;
    BodyId body = kWorld; ///< Not snapped to.
    QString title;
    /// Calls the function on the points in the draft.
    std::function<void(Draft&, const std::function<void(Points&)>&)> edit;

    bool holdsBodies = true;
};
using Outlines = std::vector<Outline>;

/// That of the selected body, if it has one.
Outlines pathsOfSelection(Stage& stage);
/// The same, with the body's boxes, polygons and chains, or the selected fluid's corners.
Outlines outlinesOfSelection(Stage& stage);

/// By the index of their outline, and their own.
using Vertices = std::set<std::pair<std::size_t, std::size_t>>;

Vertices verticesWithin(const Outlines& outlines, const Bounds& area);
/// The function takes and gives places in the world.
void moveVertices(Draft& draft, const Outlines& outlines, const Vertices& vertices,
                  const std::function<Vec2(Vec2)>& move);
void removeVertices(Draft& draft, const Outlines& outlines, const Vertices& vertices);

/// A vertex that is among the chosen ones takes them all along.
void addOutlineHandles(Handles& handles, Stage& stage, const Outlines& outlines, const Vertices& chosen = {});

} // namespace topple
