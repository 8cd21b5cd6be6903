#include "widgets/painting/render.h"

#include "model/display/player_view.h"
#include "model/scene/items/shape_geometry.h"
#include "widgets/painting/look_painter.h"
#include "widgets/painting/scene_painter.h"

namespace topple {

namespace {

Bounds areaAround(const WorldState& state, const std::function<bool(const Bounds&)>& counts) {
    Bounds bounds;
    for (const Body& body : state.scene.bodies) {
        if (const Bounds own = boundsOf(body, state.transformOf(body.id)); counts(own))
            bounds.add(own);
        for (const Vec2 point : body.path.points) {
            if (counts({point, point}))
                bounds.add(point, reachOf(body));
        }
    }
    DrawnKinds::forEach([&]<class Item>() {
        for (const Item& item : ofKind<Item>(state.scene)) {
            for (const Vec2 point : cornersOf(Traits<Item>::look(item, state.scene), state)) {
                if (counts({point, point}))
                    bounds.add(point);
            }
        }
    });
    if (bounds.isEmpty())
        return bounds;
    const Vec2 margin = bounds.size() * 0.06F + Vec2{0.1F, 0.1F};
    return {bounds.low - margin, bounds.high + margin};
}

/// Returns the scene's area without what has fallen far from the start, unless everything has.
Bounds areaOfMainPart(const WorldState& state) {
    constexpr float kLeastReach = 10;
    const Bounds home = startBoundsOf(state.scene.bodies);
    const Bounds near =
        Bounds::around(home.center(), std::max({kLeastReach, 1.5F * home.size().x, 1.5F * home.size().y}));
    const Bounds area = areaAround(state, [&](const Bounds& own) { return own.overlaps(near); });
    return area.isEmpty() ? areaToFit(state) : area;
}

} // namespace

Bounds boundsOfLooks(const ItemRefs& items, const WorldState& state) {
    Bounds bounds;
    for (const ItemRef item : items) {
        for (const Vec2 point : state.scene.contains(item) ? cornersOf(lookOf(item, state.scene), state) : Points())
            bounds.add(point);
    }
    return bounds;
}

Bounds areaToFit(const WorldState& state) {
    const Bounds area = areaAround(state, [](const Bounds&) { return true; });
    return area.isEmpty() ? Bounds{{-8, -2}, {8, 8}} : area;
}

Bounds areaToShow(const WorldState& state) {
    const View& view = state.scene.view;
    const Bounds area = view.area ? *view.area : areaOfMainPart(state);
    const std::optional<Vec2> focus = focusOf(state);
    return focus ? Bounds{*focus - area.size() / 2, *focus + area.size() / 2} : area;
}

std::pair<QImage, Camera> blankPicture(QSize size, const Bounds& area) {
    QImage image(size, QImage::Format_RGB32);
    const double ratio = std::max(1.0, std::min(size.width(), size.height()) / 720.0);
    image.setDevicePixelRatio(ratio);
    Camera camera{.size = QSizeF(size) / ratio};
    camera.show(area);
    return {std::move(image), camera};
}

QImage renderScene(const WorldState& state, QSize size, const Theme& theme, std::optional<Bounds> area) {
    auto [image, camera] = blankPicture(size, area ? *area : areaToShow(state));
    if (!image.isNull())
        ScenePainter().paint(image, state, camera, theme);
    image.setDevicePixelRatio(1);
    return std::move(image);
}

} // namespace topple
