#include "io/formats/rube/solid_sides.h"

#include "model/scene/items/shape_geometry.h"

#include <algorithm>

namespace topple::rube {

SolidSides::SolidSides(const Scene& scene)
    : down_({}, std::atan2(scene.world.gravity.x, 0 - scene.world.gravity.y)),
      hasGravity_(scene.world.gravity != Vec2()) {
    for (const Body& body : scene.bodies) {
        if (body.type == BodyType::Dynamic && !body.shapes.empty())
            movers_.push_back(upright(boundsOf(body, body.start.transform()).center()));
    }
    for (const Emitter& emitter : ofKind<Emitter>(scene))
        movers_.push_back(upright(scene.startOf(emitter.body).transform().toWorld(emitter.position)));
    std::ranges::sort(movers_, {}, &Vec2::x);
    for (const Vec2 mover : movers_)
        lowest_ = std::min(lowest_, mover.y);
}

/// Of a crowd only a sample is tested, so that the cost does not grow as chains times bodies.
std::pair<std::size_t, std::size_t> SolidSides::countsFor(const Points& outline) const {
    constexpr std::ptrdiff_t kMostTested = 1000;
    const auto [left, right] = std::ranges::minmax(outline, {}, &Vec2::x);
    const auto first = std::ranges::lower_bound(movers_, left.x, {}, &Vec2::x);
    const std::ptrdiff_t count = std::ranges::upper_bound(movers_, right.x, {}, &Vec2::x) - first;
    std::size_t inside = 0;
    std::size_t outside = movers_.size() - std::size_t(count);
    for (std::ptrdiff_t i = 0; i < count; i += 1 + count / kMostTested)
        ++(outlineContains(outline, first[i]) ? inside : outside);
    return {inside, outside};
}

ChainSide SolidSides::of(const Shape& chain, const Body& body) const {
    if (chain.side != ChainSide::Both)
        return chain.side;
    Points points = chain.points;
    for (Vec2& point : points)
        point = upright(body.start.transform().toWorld(point));
    if (chain.loop) {
        const auto [inside, outside] = countsFor(points);
        if ((inside > 0 && outside > 0) || crossesItself(points))
            return ChainSide::Both;
        return (inside > 0) == (signedArea(points) > 0) ? ChainSide::Left : ChainSide::Right;
    }
    // Ground runs one way, but for its upright stretches.
    constexpr float kUpright = 1e-4F;
    const float across = points.back().x - points.front().x;
    const auto turnsBack = [&](Vec2 from, Vec2 to) {
        return std::copysign(1.0F, across) * (to.x - from.x) < -kUpright;
    };
    if (!hasGravity_ || body.moves() || std::abs(across) < boundsOf(Shape::chain(points), {}).size().y / 4 ||
        std::ranges::adjacent_find(points, turnsBack) != points.end())
        return ChainSide::Both;
    const float bottom = std::min(lowest_, std::ranges::min(points, {}, &Vec2::y).y) - 1;
    points.insert(points.end(), {{points.back().x, bottom}, {points.front().x, bottom}});
    if (countsFor(points).first > 0)
        return ChainSide::Both;
    return across > 0 ? ChainSide::Left : ChainSide::Right;
}

} // namespace topple::rube
