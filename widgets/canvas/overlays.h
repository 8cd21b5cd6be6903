#pragma once

#include "widgets/tools/base/tool_context.h"

namespace topple {

enum class Overlay : std::uint8_t {
    Grid,
    Joints,
    Velocities,
    Contacts,
    CentersOfMass,
    Sleep,
    Pieces,

    FrameTime
};

/// Returns the convex pieces of the body's polygons, as Box2D gets them.
std::vector<Points> convexPiecesOf(const Body& body);

/// Draws the scene with the overlays that are switched on.
class Overlays {
public:
    bool shows(Overlay overlay) const { return shown_.contains(overlay); }
    void setShown(Overlay overlay, bool shown);

    void paint(Surface& surface, ToolContext& context);

private:
    /// Paints the pieces of every body, even one that is hidden or covered by images.
    void paintPieces(Surface& surface, ToolContext& context);

    void paintBodyMarks(Surface& surface, ToolContext& context) const;

    std::set<Overlay> shown_{Overlay::Grid, Overlay::Joints};

    BodyCache<std::vector<Points>, convexPiecesOf> pieces_;
};

void paintSelection(Surface& surface, ToolContext& context);
void paintScaleBar(Surface& surface, const Camera& camera, const View& view);

} // namespace topple
