#pragma once

#include "widgets/tools/stage.h"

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

/// Of its polygons, as Box2D gets them.
std::vector<Points> convexPiecesOf(const Body& body);

/// Draws the scene with what is switched on over and under it.
class Overlays {
public:
    bool shows(Overlay overlay) const { return shown_.contains(overlay); }
    void setShown(Overlay overlay, bool shown);

    void paint(Surface& surface, Stage& stage);

private:
    /// Of every body, also one that is hidden or dressed.
    void paintPieces(Surface& surface, Stage& stage);

    void paintBodyMarks(Surface& surface, Stage& stage) const;

    std::set<Overlay> shown_{Overlay::Grid, Overlay::Joints};

    BodyCache<std::vector<Points>, convexPiecesOf> pieces_;
};

void paintSelection(Surface& surface, Stage& stage);
void paintScaleBar(Surface& surface, const Camera& camera);

} // namespace topple
