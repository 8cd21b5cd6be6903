#include "model/edit/sketching.h"

#include "model/scene/geometry.h"
#include "model/scene/mass.h"
#include "model/scene/rays.h"

namespace topple {
namespace {

constexpr float kDrawnFriction = 0.6F;

Points pointsRelativeTo(Points points, Vec2 origin) {
    for (Vec2& point : points)
        point -= origin;
    return points;
}

std::optional<Vec2> crossingOfSides(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const auto shares = sharesAtCrossing(a, b, c, d);
    if (!shares)
        return std::nullopt;
    const auto [first, second] = *shares;
    return first > 0 && first < 1 && second > 0 && second < 1 ? std::optional(a + (b - a) * first) : std::nullopt;
}

/// False if there is no crossing. Each cut leaves fewer points.
bool cutOneLoop(Points& outline) {
    const std::ptrdiff_t count = std::ssize(outline);
    for (std::ptrdiff_t i = 0; i < count; ++i) {
        for (std::ptrdiff_t j = i + 2; j < (i == 0 ? count - 1 : count); ++j) {
            const auto crossing = crossingOfSides(outline[i], outline[i + 1], outline[j], outline[(j + 1) % count]);
            if (!crossing)
                continue;
            Points loop(outline.begin() + i + 1, outline.begin() + j + 1);
            loop.push_back(*crossing);
            outline[i + 1] = *crossing;
            outline.erase(outline.begin() + i + 2, outline.begin() + j + 1);
            if (std::abs(signedArea(loop)) > std::abs(signedArea(outline)))
                outline = std::move(loop);
            return true;
        }
    }
    return false;
}

} // namespace

Body drawnBody(Shape shape, Vec2 position, float angle) {
    shape.friction = kDrawnFriction;
    return {.start = {position, angle}, .shapes = {std::move(shape)}};
}

Scene freshScene() {
    Scene scene{.world = {.accuracy = Accuracy::Auto}};
    Body ground = drawnBody(Shape::box(40, 1), {0, -0.5F});
    ground.name = QObject::tr("ground");
    ground.type = BodyType::Static;
    scene.bodies.add(std::move(ground));
    scene.view.area = Bounds{{-10, -1.5F}, {10, 8.5F}};
    return scene;
}

Body polygonBody(const Points& outline) {
    const Points points = withoutDoubledPoints(outline, true);
    const Vec2 corner = points.empty() ? Vec2{} : points.front();
    Vec2 center = corner;
    if (!cleanOutline(points).empty() && !crossesItself(points))
        center += massOf(Body{.shapes = {Shape::polygon(pointsRelativeTo(points, corner))}}).center;
    return drawnBody(Shape::polygon(pointsRelativeTo(points, center)), center);
}

Body terrainBody(const Points& line) {
    Points points = withoutDoubledPoints(line, false);
    const Vec2 span = points.empty() ? Vec2{} : points.back() - points.front();
    if (span.x < 0)
        std::ranges::reverse(points);
    Bounds bounds;
    for (const Vec2 point : points)
        bounds.add(point);
    const bool hasTop = std::abs(span.x) > std::max(bounds.size().x, bounds.size().y) / 2;
    const Vec2 origin = bounds.center();
    Body body = drawnBody(
        Shape::chain(pointsRelativeTo(points, origin), false, hasTop ? ChainSide::Left : ChainSide::Both), origin);
    body.type = BodyType::Static;
    body.shapes.front().friction = 0.9F;
    return body;
}

Points withoutCrossings(Points outline) {
    while (cutOneLoop(outline)) {
    }
    return outline;
}

} // namespace topple
