#include "model/scene/geometry.h"

#include "model/scene/side_index.h"

#include <array>
#include <map>
#include <numeric>

namespace topple {
namespace {

constexpr float kStraightness = 0.001F;

float shareAlong(Vec2 offset, Vec2 along) {
    const float lengthSquared = dot(along, along);
    return lengthSquared > 0 ? std::clamp(dot(offset, along) / lengthSquared, 0.0F, 1.0F) : 0;
}

std::size_t farthestFrom(std::span<const Vec2> points, Vec2 origin) {
    return std::ranges::max_element(points, {}, [&](Vec2 p) { return distance(p, origin); }) - points.begin();
}

/// Douglas-Peucker. Ties go to the point nearest the middle, which keeps a regular zigzag from taking quadratic time.
Points simplifiedLine(std::span<const Vec2> points, float tolerance) {
    std::vector<bool> kept(points.size());
    kept.front() = kept.back() = true;
    std::vector<std::pair<std::size_t, std::size_t>> pending{{0, points.size() - 1}};
    while (!pending.empty()) {
        const auto [first, last] = pending.back();
        pending.pop_back();
        std::size_t worst = first;
        float worstError = tolerance;
        for (std::size_t i = first + 1; i < last; ++i) {
            const float error = distanceToSegment(points[i], points[first], points[last]);
            if (error > worstError || (error == worstError && worst != first && i <= (first + last) / 2)) {
                worst = i;
                worstError = error;
            }
        }
        if (worst != first) {
            kept[worst] = true;
            pending.insert(pending.end(), {{first, worst}, {worst, last}});
        }
    }
    Points result;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (kept[i])
            result.push_back(points[i]);
    }
    return result;
}

void addArc(Points& points, Vec2 center, float radius, float from, float sweep, int segments) {
    for (int i = 0; i <= segments; ++i)
        points.push_back(center + rotated({radius, 0}, from + sweep * float(i) / float(segments)));
}

/// Calls visit(point, radius) for discs whose hull is the shape's hull.
template <class Visit>
void forEachExtreme(const Shape& shape, const Visit& visit) {
    if (shape.type == ShapeType::Circle) {
        visit(shape.center, shape.radius);
    } else if (shape.type == ShapeType::Capsule) {
        const auto [from, to] = capsuleEnds(shape);
        visit(from, shape.radius);
        visit(to, shape.radius);
    } else {
        for (const Vec2 point : outlineOf(shape))
            visit(point, 0.0F);
    }
}

} // namespace

double signedArea(std::span<const Vec2> outline) {
    double sum = 0;
    for (std::size_t i = 1; i + 1 < outline.size(); ++i) {
        const double x = outline[0].x;
        const double y = outline[0].y;
        sum += (outline[i].x - x) * (outline[i + 1].y - y) - (outline[i].y - y) * (outline[i + 1].x - x);
    }
    return sum / 2;
}

bool outlineContains(std::span<const Vec2> outline, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i];
        const Vec2 b = outline[(i + 1) % outline.size()];
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
            inside = !inside;
    }
    return inside;
}

Vec2 nearestOnSegment(Vec2 point, Vec2 from, Vec2 to) {
    return from + (to - from) * shareAlong(point - from, to - from);
}

float distanceToSegment(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    const Vec2 offset = point - from;
    return length(offset - along * shareAlong(offset, along));
}

bool segmentsCross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return areaOfTriangle(a, b, c) * areaOfTriangle(a, b, d) < 0 &&
           areaOfTriangle(c, d, a) * areaOfTriangle(c, d, b) < 0;
}

bool isConvex(std::span<const Vec2> outline) {
    const double winding = signedArea(outline);
    const std::size_t count = outline.size();
    for (std::size_t i = 0; i < count; ++i) {
        if (areaOfTriangle(outline[i], outline[(i + 1) % count], outline[(i + 2) % count]) * winding < 0)
            return false;
    }
    return true;
}

bool crossesItself(std::span<const Vec2> outline) {
    const auto end = [&](std::size_t side) { return outline[(side + 1) % outline.size()]; };
    SideIndex later(outline);
    for (std::size_t side = 0; side < outline.size(); ++side) {
        const Vec2 a = outline[side];
        const Vec2 b = end(side);
        later.remove(side);
        if (later.find([&](const Bounds& box) { return meetsSegment(box, a, b); },
                       [&](std::size_t other) { return segmentsCross(a, b, outline[other], end(other)); }))
            return true;
    }
    return false;
}

Points simplified(std::span<const Vec2> points, float tolerance, bool closed) {
    if (points.size() < 3)
        return {points.begin(), points.end()};
    if (!closed)
        return simplifiedLine(points, tolerance);
    // Opened at a point that is sure to be a corner.
    Points ring(points.size());
    std::ranges::rotate_copy(points, points.begin() + farthestFrom(points, points[0]), ring.begin());
    ring.push_back(ring.front());
    ring = simplifiedLine(ring, tolerance);
    ring.pop_back();
    return ring;
}

Points withoutDoubledPoints(std::span<const Vec2> points, bool closed) {
    Points result;
    for (const Vec2 point : points) {
        if (result.empty() || distance(result.back(), point) >= kMergeDistance)
            result.push_back(point);
    }
    while (closed && result.size() > 1 && distance(result.back(), result.front()) < kMergeDistance)
        result.pop_back();
    return result;
}

Points cleanOutline(std::span<const Vec2> outline) {
    Points result = simplified(withoutDoubledPoints(outline, true), kStraightness, true);
    if (result.size() < 3)
        return {};
    if (signedArea(result) < 0)
        std::ranges::reverse(result);
    return result;
}

Points outlineOf(const Shape& shape, int segments) {
    Points points;
    switch (shape.type) {
    case ShapeType::Circle:
        addArc(points, shape.center, shape.radius, 0, 2 * kPi, segments);
        points.pop_back();
        return points;
    case ShapeType::Box: {
        const Transform place(shape.center, shape.angle);
        const float x = shape.width / 2;
        const float y = shape.height / 2;
        return {place.toWorld({-x, -y}), place.toWorld({x, -y}), place.toWorld({x, y}), place.toWorld({-x, y})};
    }
    case ShapeType::Capsule: {
        const auto [from, to] = capsuleEnds(shape);
        addArc(points, to, shape.radius, shape.angle - kPi / 2, kPi, segments / 2);
        addArc(points, from, shape.radius, shape.angle + kPi / 2, kPi, segments / 2);
        return points;
    }
    case ShapeType::Polygon:
    case ShapeType::Chain: break;
    }
    return shape.points;
}

void makePolygon(Shape& shape, Points outline) {
    const Shape plain = Shape::polygon(std::move(outline));
    for (const Property<Shape>& property : propertiesOf<Shape>()) {
        if (property.types != ~0U)
            property.set(shape, property.get(plain));
    }
    shape.type = plain.type;
}

std::vector<Points> loopsOf(std::span<const Vec2> outline) {
    std::vector<Points> loops;
    Points open;
    std::map<std::pair<float, float>, std::size_t> places;
    for (const Vec2 point : outline) {
        const auto [place, isNew] = places.try_emplace({point.x, point.y}, open.size());
        if (isNew) {
            open.push_back(point);
            continue;
        }
        const std::size_t first = place->second;
        loops.emplace_back(open.begin() + first, open.end());
        for (; open.size() > first + 1; open.pop_back())
            places.erase({open.back().x, open.back().y});
    }
    loops.push_back(std::move(open));
    std::erase_if(loops, [](const Points& loop) { return loop.size() < 3; });
    return loops;
}

Points groundOf(const Shape& shape) {
    if (shape.type != ShapeType::Chain || shape.fillDepth == 0 || shape.points.empty())
        return {};
    Points ground = shape.points;
    if (!shape.loop) {
        const float bottom = std::ranges::min(ground, {}, &Vec2::y).y - shape.fillDepth;
        ground.insert(ground.end(), {{shape.points.back().x, bottom}, {shape.points.front().x, bottom}});
    }
    return ground;
}

std::pair<Vec2, Vec2> capsuleEnds(const Shape& shape) {
    const Vec2 half = rotated({shape.length / 2, 0}, shape.angle);
    return {shape.center - half, shape.center + half};
}

float distanceToShape(const Shape& shape, Vec2 point) {
    if (shape.type == ShapeType::Circle)
        return std::max(0.0F, distance(point, shape.center) - shape.radius);
    if (shape.type == ShapeType::Capsule) {
        const auto [from, to] = capsuleEnds(shape);
        return std::max(0.0F, distanceToSegment(point, from, to) - shape.radius);
    }
    const Points outline = outlineOf(shape);
    const bool solid = shape.type != ShapeType::Chain;
    if (solid && outlineContains(outline, point))
        return 0;
    float nearest = std::numeric_limits<float>::max();
    for (std::size_t i = solid || shape.loop ? 0 : 1; i < outline.size(); ++i)
        nearest = std::min(nearest, distanceToSegment(point, outline[(i == 0 ? outline.size() : i) - 1], outline[i]));
    return nearest;
}

Bounds boundsOf(const Shape& shape, const Transform& transform) {
    Bounds bounds;
    forEachExtreme(shape, [&](Vec2 point, float radius) { bounds.add(transform.toWorld(point), radius); });
    return bounds;
}

Bounds boundsOf(const Body& body, const Transform& transform) {
    Bounds bounds;
    for (const Shape& shape : body.shapes)
        bounds.add(boundsOf(shape, transform));
    if (bounds.isEmpty())
        bounds.add(transform.origin);
    return bounds;
}

Bounds startBoundsOf(const Table<Body>& bodies) {
    Bounds bounds;
    for (const Body& body : bodies)
        bounds.add(boundsOf(body, body.start.transform()));
    return bounds;
}

float reachOf(const Body& body) {
    float reach = 0;
    for (const Shape& shape : body.shapes)
        forEachExtreme(shape, [&](Vec2 point, float radius) { reach = std::max(reach, length(point) + radius); });
    return reach;
}

} // namespace topple
