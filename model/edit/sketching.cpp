#include "model/edit/sketching.h"

#include "model/scene/geometry.h"
#include "model/scene/mass.h"

#include "model/regions/regions.h"
#include "model/scene/curves.h"
#include "model/scene/validation.h"

namespace topple {
namespace {

constexpr float kDrawnFriction = 0.6F;

Points pointsRelativeTo(Points points, Vec2 origin) {
    for (Vec2& point : points)
        point -= origin;
    return points;
}

/// As a curve that has them all as corners.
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
    chain.fillDepth = hasTop ? std::max(0.0F, std::ceil(bounds.low.y - bottom)) : 0;
    return body;
}

Body freehandBody(const Points& stroke, float tolerance) {
    constexpr double kSmallestHole = 0.02;
    Cutter cutter;
    const Region line{curveThrough(curveFittedTo(stroke, tolerance, true), true)};
    const auto largestOf = [&](const Region& region) {
        const std::vector<Region> islands = cutter.islands(region);
        return islands.empty() ? Region()
                               : std::ranges::max(islands, {}, [](const Region& part) { return areaOf(part); });
    };
    // The way in to a hole and the way back leave a slit.
    const float slit = 6 * tolerance;
    const Region covered = largestOf(cutter.filled(line));
    if (covered.empty())
        return polygonBody(stroke);
    Region region{covered.front()};
    Region voids = cutter.difference({cutter.healed(region, slit).front()}, cutter.filled(line, FillRule::EvenOdd));
    voids = cutter.grown(cutter.grown(voids, -slit / 2), slit / 2);
    std::erase_if(voids, [&](const Points& hole) { return signedArea(hole) < kSmallestHole * areaOf(region); });
    if (!voids.empty()) {
        const std::vector<Points> outlines =
            cutter.outlines(largestOf(cutter.difference({cutter.healed(region, slit).front()}, voids)));
        if (outlines.size() == 1)
            return polygonBody(outlines.front());
    }
    Body body = polygonBody(region.front());
    Shape smooth = body.shapes.front();
    setCurve(smooth, curveFittedTo(smooth.points, tolerance / 2, true));
    if (problemsOf(smooth).empty())
        body.shapes.front() = std::move(smooth);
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

void toggleSmooth(Draft& draft, const Selected& items) {
    ItemRefs shapes = items.refs(ItemKind::Shape, draft.scene);
    std::erase_if(shapes, [&](ItemRef ref) {
        const Shape& shape = *draft.scene.find<Shape>(ref);
        return shape.type == ShapeType::Circle || shape.type == ShapeType::Capsule ||
               (shape.type == ShapeType::Polygon && loopsOf(shape.points).size() > 1);
    });
    if (shapes.empty())
        draft.refuse(QObject::tr("only a box, a chain or a polygon without holes can be smoothed"));
    const bool smooths =
        std::ranges::any_of(shapes, [&](ItemRef ref) { return draft.scene.find<Shape>(ref)->curve.empty(); });
    for (const ItemRef ref : shapes) {
        draft.change<Shape>(ref, [&](Shape& shape) {
            if (shape.type == ShapeType::Box)
                makePolygon(shape, outlineOf(shape));
            if (!smooths)
                shape.points = withoutDoubledPoints(std::exchange(shape.curve, {}), isClosed(shape));
            else if (shape.curve.empty())
                setCurve(shape, withoutDoubledPoints(shape.points, isClosed(shape)));
        });
    }
}

} // namespace topple
