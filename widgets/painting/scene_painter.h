#pragma once

#include "model/display/draw_list.h"
#include "model/scene/look.h"
#include "model/scene/state/world_state.h"
#include "widgets/painting/camera.h"
#include "widgets/painting/liquid_painter.h"
#include "widgets/painting/sprite_painter.h"
#include "widgets/painting/surface.h"
#include "widgets/style/theme.h"

#include <QVarLengthArray>

namespace topple {

/// Draws states of a scene. It keeps what it needs of each item in flat arrays, so one painter should serve
/// successive frames. It needs no widget.
class ScenePainter {
public:
    /// Paints a whole picture: background, grid, bodies and looks. The image must be Format_RGB32.
    void paint(QImage& image, const WorldState& state, const Camera& camera, const Theme& theme, bool grid = false,
               const WorldState* ghost = nullptr);

    /// Paints the bodies with their images, the backdrops and the ghost.
    void paintBodies(Surface& surface, const WorldState& state, const Camera& camera, const Theme& theme,
                     const WorldState* ghost = nullptr);
    /// Paints everything but the shapes of bodies and the items of the hidden kind.
    void paintLooks(Surface& surface, const WorldState& state, const Camera& camera, const Theme& theme,
                    std::optional<ItemKind> hidden = {});
    /// Paints one body, or one of its shapes, from the scene that was last given to the painter.
    void paintBody(Surface& surface, Slot slot, const Motion& motion, const Camera& camera, const ShapeStyle& style,
                   std::optional<std::size_t> onlyShape = {});

    /// Returns the slots of the bodies whose shapes may reach into the area, in order. Hidden bodies are included.
    std::vector<Slot> bodiesNear(const WorldState& state, const Bounds& area);
    /// Returns the items whose looks may reach into the area.
    ItemRefs looksNear(const WorldState& state, const Bounds& area);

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
        std::vector<Points> loops; ///< The loops of a polygon with holes.
        Points ground;
    };
    struct BodyLook {
        ShapeStyle style;
        std::vector<Part> parts;
    };
    /// A look lies within `reach` of the rectangle around its bodies' origins and its fixed spots.
    struct LookSpan {
        QVarLengthArray<Slot, 2> bodies;
        Bounds fixed;
        float reach = 0;
    };

    static Part partOf(const Shape& shape);
    void follow(const WorldState& state);
    template <class Item>
    void followLooks(const Patch& patch, bool afresh);
    LookSpan spanOf(const Look& look) const;
    void paintGhost(Surface& surface, const WorldState& ghost, const Camera& camera, const Theme& theme);
    void paintChain(Surface& surface, ChainSide side, const ShapeStyle& style);
    void paintBodiesInOrder(Surface& surface, const WorldState& state, const Camera& camera, const Theme& theme);

    Scene scene_;
    std::vector<float> reaches_; ///< Indexed by slot. An unused slot holds NaN, which fails every comparison.
    std::vector<BodyLook> looks_;
    std::map<Slot, Look> trims_;
    std::map<ItemKind, std::vector<LookSpan>> lookSpans_;
    std::vector<QPointF> corners_;
    DrawList drawList_;
    SpritePainter sprites_;
    LiquidPainter liquids_;
    std::unique_ptr<ScenePainter> ghostPainter_;
};

void paintBackground(Surface& surface, const Camera& camera, const Theme& theme, bool grid);
/// Paints the values that scripts show, in the top left corner.
void paintShownValues(Surface& surface, const WorldState& state, const Theme& theme);

} // namespace topple
