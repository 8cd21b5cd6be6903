#include "widgets/canvas/render.h"

#include "model/scene/geometry.h"
#include "widgets/canvas/joint_glyphs.h"
#include "widgets/canvas/scene_painter.h"

namespace topple {

Bounds areaToFit(const WorldState& state) {
    Bounds bounds;
    for (const Body& body : state.scene.bodies)
        bounds.add(boundsOf(body, state.transformOf(body.id)));
    if (bounds.isEmpty())
        return {{-8, -2}, {8, 8}};
    for (const Joint& joint : state.scene.joints) {
        for (const Vec2 point : pathOf(state, joint))
            bounds.add(point);
    }
    const Vec2 margin = bounds.size() * 0.06F + Vec2{0.1F, 0.1F};
    return {bounds.low - margin, bounds.high + margin};
}

Bounds areaToShow(const WorldState& state) {
    const View& view = state.scene.view;
    const Bounds area = view.area ? *view.area : areaToFit(state);
    const Motion* followed = view.follow ? state.motionOf(*view.follow) : nullptr;
    if (!followed)
        return area;
    return {followed->position - area.size() / 2, followed->position + area.size() / 2};
}

QImage renderScene(const WorldState& state, QSize size, const Theme& theme, std::optional<Bounds> area) {
    QImage image(size, QImage::Format_RGB32);
    if (image.isNull())
        return image;
    Camera camera{.size = size};
    camera.show(area ? *area : areaToShow(state));
    ScenePainter().paint(image, state, camera, theme);
    return image;
}

} // namespace topple
