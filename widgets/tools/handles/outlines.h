#pragma once

#include "widgets/tools/handles/handles.h"

namespace topple {

/// Points that can be dragged, added and removed. Points that coincide, as at a corner of a curve or on the bridge to a
/// hole, are one vertex.
struct Outline {
    Points points;
    bool closed = false;
    Transform place;
    BodyId body = kWorld; ///< The points do not snap to this body.
    QString title;
    /// Calls the function on the points in the draft.
    std::function<void(Draft&, const std::function<void(Points&)>&)> edit;

    bool holdsBodies = true;
};
using Outlines = std::vector<Outline>;

/// Returns the path of the selected body, if it has one.
Outlines pathsOfSelection(ToolContext& context);
/// Returns that path with the body's boxes, polygons and chains, or the selected fluid's corners.
Outlines outlinesOfSelection(ToolContext& context);

/// Each vertex is given by the index of its outline and its index within that.
using Vertices = std::set<std::pair<std::size_t, std::size_t>>;

Vertices verticesWithin(const Outlines& outlines, const Bounds& area);
/// The function takes and gives places in the world.
void moveVertices(Draft& draft, const Outlines& outlines, const Vertices& vertices,
                  const std::function<Vec2(Vec2)>& move);
void removeVertices(Draft& draft, const Outlines& outlines, const Vertices& vertices);

/// Dragging one of the chosen vertices moves them all.
void addOutlineHandles(Handles& handles, ToolContext& context, const Outlines& outlines, const Vertices& chosen = {});

} // namespace topple
