#include "widgets/tools/base/tool.h"

#include "io/formats/matter/centres.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "widgets/painting/readouts.h"

namespace topple {
namespace {

std::vector<QPointF> pointsOnScreen(const Points& points, const Transform& place, const Camera& camera) {
    std::vector<QPointF> result(points.size());
    std::ranges::transform(points, result.begin(), [&](Vec2 point) { return camera.toScreen(place.toWorld(point)); });
    return result;
}

} // namespace

bool Tool::addBody(const QString& title, const Body& body) {
    if (const Problems problems = problemsOf(body.shapes.front()); !problems.empty()) {
        context_.refuse(
            tr("This cannot be drawn: %1")
                .arg(toQt(problems.front().place == "points" ? problems.front().cause : problems.front().text())));
        return false;
    }
    return addItem(title, [&](Draft& draft) {
        // The origin is centred in a separate draft, as in a run a change of origin would count as a move.
        Draft alone({}, nullptr);
        const BodyId only = alone.add(body);
        matter::centreOrigins(alone, {only});
        return draft.add(*alone.scene.bodies.find(only));
    });
}

bool Tool::addItem(const QString& title, const std::function<ItemRef(Draft&)>& add) {
    return workspace().editAndSelect(title, [&](Draft& draft) { return Selected::of({add(draft)}); });
}

void Tool::paintFlight(Surface& surface, Vec2 from, Vec2 velocity) const {
    constexpr int kDots = 24;
    for (int dot = 1; dot <= kDots; ++dot) {
        const float time = float(dot) / 16;
        const Vec2 place = from + velocity * time + workspace().design().world.gravity * (time * time / 2);
        surface.disc(camera().toScreen(place), 2.5,
                     ShapeStyle::solid(withAlpha(accentStyle().edge, 255 - 200 * dot / kDots)));
    }
}

void Tool::paintPreview(Surface& surface, const Body& body) const {
    for (const Shape& shape : body.shapes)
        surface.polygon(pointsOnScreen(outlineOf(shape, 96), body.start.transform(), camera()), accentStyle());
}

void Tool::paintPath(Surface& surface, const Points& path, double width) const {
    surface.polyline(pointsOnScreen(path, {}, camera()), accentStyle().edge, width);
}

void Tool::paintSnapMark(Surface& surface, const std::optional<Pointer>& pointer) const {
    if (!pointer)
        return;
    if (const Vec2 snapped = context_.snap(*pointer); snapped != pointer->world)
        surface.disc(camera().toScreen(snapped), 4.5, accentStyle());
}

} // namespace topple
