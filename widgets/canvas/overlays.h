#pragma once

#include "widgets/tools/stage.h"

#include <deque>

namespace topple {

enum class Overlay : std::uint8_t {
    Grid,
    Joints,
    Velocities,
    Contacts,
    CentersOfMass,
    Sleep,
    Pieces,
    Trails,
    FrameTime
};

/// Of its polygons, as Box2D gets them.
std::vector<Points> convexPiecesOf(const Body& body);

/// Draws the scene with what is switched on over and under it.
class Overlays {
public:
    bool shows(Overlay overlay) const { return shown_.contains(overlay); }
    void setShown(Overlay overlay, bool shown);

    /// Lengthens the trails: of the selected bodies, or of the first moving ones if none is selected.
    void record(const Stage& stage);
    void paint(Surface& surface, Stage& stage);

private:
    struct TrailPoint {
        std::int64_t step = 0;
        Vec2 position;
    };

    /// Of every body, also one that is hidden or dressed.
    void paintPieces(Surface& surface, Stage& stage);
    void paintTrails(Surface& surface, const Stage& stage) const;
    void paintBodyMarks(Surface& surface, Stage& stage) const;

    std::set<Overlay> shown_{Overlay::Grid, Overlay::Joints};
    std::map<BodyId, std::deque<TrailPoint>> trails_;

    FramePtr recorded_;
    BodyCache<std::vector<Points>, convexPiecesOf> pieces_;
};

void paintSelection(Surface& surface, Stage& stage);
void paintScaleBar(Surface& surface, const Camera& camera);

} // namespace topple
