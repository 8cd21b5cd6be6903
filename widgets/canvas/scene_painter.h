#pragma once

#include "model/scene/world_state.h"
#include "widgets/canvas/camera.h"
#include "widgets/canvas/surface.h"
#include "widgets/style/theme.h"

namespace topple {

/// Draws states of a scene. It keeps what it needs of each body and joint in flat arrays, so one painter should serve
/// successive frames. It needs no widget and no font.
class ScenePainter {
public:
    /// A whole picture: background, grid, bodies and joints. The image must be Format_RGB32.
    void paint(QImage& image, const WorldState& state, const Camera& camera, const Theme& theme, bool grid = false);

    void paintBodies(Surface& surface, const WorldState& state, const Camera& camera);
    void paintJoints(Surface& surface, const WorldState& state, const Camera& camera, const Theme& theme);
    /// One body, or one of its shapes, of the scene last followed.
    void paintBody(Surface& surface, Slot slot, const Motion& motion, const Camera& camera, const Ink& ink,
                   std::optional<std::size_t> onlyShape = {});

    /// The slots of the bodies that may reach into the area, from the bottom of the picture to its top.
    std::vector<Slot> bodiesNear(const WorldState& state, const Bounds& area);
    std::vector<Slot> jointsNear(const WorldState& state, const Bounds& area);

private:
    struct Part {
        ShapeType type = ShapeType::Circle;
        bool sensor = false;
        bool convex = false;
        ChainSide side = ChainSide::Both;
        Vec2 center;
        Vec2 axis;
        Vec2 halfSize;
        Points points;
    };
    struct Look {
        Ink ink;
        std::vector<Part> parts;
    };
    /// A joint lies within `reach` of the rectangle between its ends: a body's origin, or else a fixed point.
    struct JointSpan {
        std::array<std::optional<Slot>, 2> bodies;
        Bounds fixed;
        float reach = 0;
    };

    static Part partOf(const Shape& shape);
    void follow(const Scene& scene);
    JointSpan spanOf(const Joint& joint) const;
    void paintChain(Surface& surface, ChainSide side, const Ink& ink);

    Scene scene_;
    std::vector<float> reaches_; ///< By slot; NaN in a gap, which fails every comparison.
    std::vector<Look> looks_;
    std::vector<JointSpan> jointSpans_;
    std::vector<QPointF> corners_;
};

void paintBackground(Surface& surface, const Camera& camera, const Theme& theme, bool grid);

} // namespace topple
