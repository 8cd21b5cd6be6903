#include "model/edit/shapes/sketching.h"

#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"

#include "model/geometry/curves.h"
#include "model/geometry/regions.h"
#include "model/scene/validation.h"

namespace topple {
namespace {

constexpr float kDrawnFriction = 0.6F;

Points pointsRelativeTo(Points points, Vec2 origin) {
    for (Vec2& point : points)
        point -= origin;
    return points;
}

/// Cuts the stroke off where it first comes back nearest to its start, if it does.
Points firstLoopOf(Points stroke) {
    float farthest = 0;
    for (std::size_t i = 1; i + 1 < stroke.size(); ++i) {
        const float gap = distance(stroke[i], stroke.front());
        farthest = std::max(farthest, gap);
        if (gap < farthest / 3 && distance(stroke[i + 1], stroke.front()) > gap)
            stroke.resize(i + 1);
    }
    return stroke;
}

/// A curve that has each point of the line as a corner.
Points cornersOfLine(const Points& line) {
    Points curve;
    for (const Vec2 point : line)
        curve.insert(curve.end(), 2, point);
    return curve;
}

} // namespace

Body drawnBody(Shape shape, Vec2 position, float angle) {
    shape.friction = kDrawnFriction;
    return {.start = {position, angle}, .shapes = {std::move(shape)}};
}

Scene freshScene() {
    Scene scene{.world = {.accuracy = Accuracy::Auto}};
    Body ground = drawnBody(Shape::box(40, 1), {0, -0.5F});
    ground.name = "ground";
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

Body terrainBody(Points curve, float bottom) {
    const Vec2 span = curve.empty() ? Vec2{} : curve.back() - curve.front();
    if (span.x < 0)
        std::ranges::reverse(curve);
    const Bounds bounds = boundsOf(Shape::chain(curve), {});
    const bool hasTop = std::abs(span.x) > std::max(bounds.size().x, bounds.size().y) / 2;
    const Vec2 origin = bounds.center();
    Body body = drawnBody(Shape::chain({}, false, hasTop ? ChainSide::Left : ChainSide::Both), origin);
    body.type = BodyType::Static;
    Shape& chain = body.shapes.front();
    setCurve(chain, pointsRelativeTo(curve, origin));
    chain.friction = 0.9F;
    const std::span<const Vec2> line = chain.points;
    for (std::size_t i = 1; i < line.size() && !chain.track; ++i) { // A loop in the line is one to ride through.
        for (std::size_t k = i + 2; k < line.size(); ++k)
            chain.track |= segmentsCross(line[i - 1], line[i], line[k - 1], line[k]);
    }
    chain.fillDepth = hasTop && !chain.track ? std::max(0.0F, std::ceil(bounds.low.y - bottom)) : 0;
    return body;
}

Body trackBody(const TrackParts& parts, Vec2 start) {
    Body body = drawnBody(Shape::chain(pointsOf(parts, {})), start);
    body.type = BodyType::Static;
    body.shapes.front().track = true;
    return body;
}

Body freehandBody(const Points& stroke, float tolerance) {
    Cutter cutter;
    const auto outlineOfLoop = [&](const Points& loop) {
        Shape shape = Shape::polygon({});
        setCurve(shape, curveFittedTo(loop, tolerance, true));
        if (problemsOf(shape).empty())
            return shape;
        const std::vector<Region> parts = cutter.islands(cutter.filled({shape.points}));
        return parts.empty() ? shape : Shape::polygon(std::ranges::max(parts, {}, [](const Region& part) {
                                                          return areaOf(part);
                                                      }).front());
    };
    // A ring is drawn as one loop and then another, of which one lies within the other.
    Region outer = regionOf(outlineOfLoop(firstLoopOf(stroke)));
    Region inner = regionOf(outlineOfLoop(firstLoopOf({stroke.rbegin(), stroke.rend()})));
    if (areaOf(outer) < areaOf(inner))
        std::swap(outer, inner);
    if (areaOf(inner) > 0.01 * areaOf(outer) && areaOf(inner) < 0.85 * areaOf(outer)) {
        const std::vector<Points> ring = cutter.outlines(cutter.difference(outer, inner));
        if (ring.size() == 1 && loopsOf(ring.front()).size() == 2)
            return polygonBody(ring.front());
    }
    // An end that overshoots the start a little is no part of the outline.
    const Points loop = firstLoopOf(stroke);
    const Shape shape = outlineOfLoop(4 * loop.size() > 3 * stroke.size() ? loop : stroke);
    Body body = polygonBody(shape.points);
    if (!shape.curve.empty())
        setCurve(body.shapes.front(), pointsRelativeTo(shape.curve, body.start.position));
    return body;
}

void extendChain(Shape& chain, Points curve) {
    Points whole = chain.curve.empty() ? cornersOfLine(chain.points) : chain.curve;
    const bool atStart = distance(curve.front(), whole.front()) < distance(curve.front(), whole.back());
    if (atStart)
        whole.insert(whole.begin(), curve.rbegin(), curve.rend() - 1);
    else
        whole.insert(whole.end(), curve.begin() + 1, curve.end());
    setCurve(chain, std::move(whole));
}

} // namespace topple
