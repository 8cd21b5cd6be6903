#include "io/formats/matter/matter_parts.h"
#include "model/geometry/side_index.h"
#include "model/scene/items/shape_geometry.h"

namespace topple::matter {
namespace {

/// This thickness catches a body that falls from 40 m, at half a metre a step.
constexpr float kTerrainThickness = 1;

/// Returns 1 if the chain's back is to the left of its points, -1 if to the right, or else 0. The back of static ground
/// which is solid on both sides is below it.
float backOf(const Shape& chain, const Body& body) {
    if (chain.side != ChainSide::Both)
        return chain.side == ChainSide::Left ? -1 : 1;
    const Vec2 size = boundsOf(chain, body.start.transform()).size();
    const float across = rotated(chain.points.back() - chain.points.front(), body.start.angle).x;
    const bool isGround = !chain.loop && !body.moves() && std::abs(across) > std::max(size.x, size.y) / 2;
    return isGround ? std::copysign(1.0F, -across) : 0;
}

} // namespace

std::vector<Shape> chainAsBoxes(const Shape& chain, const Body& body, float leastThickness) {
    const Points points = withoutDoubledPoints(chain.points, chain.loop);
    const std::size_t sides = points.size() - (chain.loop ? 0 : 1);
    const auto end = [&](std::size_t side) { return points[(side + 1) % points.size()]; };
    const float back = backOf(chain, body);
    const SideIndex index(points);
    const auto breaksSurface = [&](const Shape& box) {
        constexpr float kSlack = 0.002F; // For the sides that only touch it.
        const Transform frame(box.center, box.angle);
        const Vec2 half{box.width / 2 - kSlack, box.height / 2 - kSlack};
        const Bounds around = boundsOf(box, {});
        return index.find([&](const Bounds& others) { return others.overlaps(around); },
                          [&](std::size_t side) {
                              return side < sides &&
                                     meetsSegment({-half, half}, frame.toLocal(points[side]), frame.toLocal(end(side)));
                          });
    };

    std::vector<Shape> boxes;
    for (std::size_t side = 0; side < sides; ++side) {
        const Vec2 along = end(side) - points[side];
        const auto boxOf = [&](float thickness) {
            const Vec2 center = points[side] + along / 2 + perpendicular(normalized(along)) * (back * thickness / 2);
            return Shape::box(length(along), thickness, center, std::atan2(along.y, along.x));
        };
        float thickness = back == 0 ? 0 : kTerrainThickness;
        while (thickness > leastThickness && breaksSurface(boxOf(thickness)))
            thickness /= 2;
        boxes.push_back(boxOf(std::max(thickness, leastThickness)));
    }
    return boxes;
}

} // namespace topple::matter
