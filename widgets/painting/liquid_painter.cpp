#include "widgets/painting/liquid_painter.h"

namespace topple {

// resources/viewer/liquids.js draws the same.
void LiquidPainter::paint(Surface& surface, const WorldState& state, const Camera& camera) {
    surfaces_.follow(state.particles, state.scene);
    for (const auto& [color, loops, drops, dropRadius] : surfaces_.surfaces()) {
        const auto lighter = [](int channel) { return channel + (255 - channel) * 45 / 100; };
        const ShapeStyle style{qRgba(color.red, color.green, color.blue, color.alpha * 85 / 100),
                               qRgba(lighter(color.red), lighter(color.green), lighter(color.blue), color.alpha), 1.5};
        std::vector<std::vector<QPointF>> outlines;
        for (const Points& loop : loops) {
            std::ranges::transform(loop, std::back_inserter(outlines.emplace_back()),
                                   [&](Vec2 point) { return camera.toScreen(point); });
        }
        surface.polygon(outlines, style);
        for (const Vec2 drop : drops)
            surface.disc(camera.toScreen(drop), dropRadius * camera.scale, {style.fill, 0});
    }
}

} // namespace topple
