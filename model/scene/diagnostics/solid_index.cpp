#include "model/scene/diagnostics/solid_index.h"

#include "model/geometry/convex_pieces.h"
#include "model/scene/items/mass.h"

namespace topple {

const Shape* coreShapeOf(const Body& body) {
    if (!body.enabled || body.type != BodyType::Dynamic || body.shapes.empty())
        return nullptr;
    const auto solidArea = [](const Shape& shape) { return shape.sensor || shape.oneWay ? 0 : areaOf(shape); };
    const Shape& largest = *std::ranges::max_element(body.shapes, {}, solidArea);
    return solidArea(largest) > 0 ? &largest : nullptr;
}

Vec2 interiorPointOf(const Shape& shape) {
    if (shape.type != ShapeType::Polygon)
        return shape.center;
    const Points piece = isConvex(shape.points) ? shape.points
                                                : std::ranges::max(convexPieces(shape.points), {},
                                                                   [](const Points& each) { return signedArea(each); });
    Vec2 sum;
    for (const Vec2 point : piece)
        sum += point;
    return sum / float(piece.size());
}

std::set<std::pair<BodyId, BodyId>> joinedPairsOf(const Scene& scene) {
    std::set<std::pair<BodyId, BodyId>> pairs;
    for (const Joint& joint : scene.joints) {
        if (const auto [a, b] = scene.bodiesOf(joint); !joint.collideConnected)
            pairs.insert(std::minmax(a, b));
    }
    return pairs;
}

SolidIndex::SolidIndex(const Scene& scene, const std::function<Bounds(const Body&, const Shape&)>& boxOf) {
    for (const Body& body : scene.bodies) {
        for (const Shape& shape : body.shapes) {
            if (const Bounds box = body.enabled && !shape.sensor && !shape.oneWay ? boxOf(body, shape) : Bounds();
                !box.isEmpty())
                solids_.push_back({&body, &shape, box});
        }
    }
    build(solids_);
}

void SolidIndex::build(std::span<Solid> range) {
    if (range.empty())
        return;
    Bounds all;
    Bounds centers;
    for (const Solid& solid : range) {
        all.add(solid.box);
        centers.add(solid.box.center());
    }
    const std::size_t middle = range.size() / 2;
    const auto axis = centers.size().x > centers.size().y ? &Vec2::x : &Vec2::y;
    std::ranges::nth_element(range, range.begin() + std::ptrdiff_t(middle), {},
                             [axis](const Solid& solid) { return solid.box.low.*axis + solid.box.high.*axis; });
    range[middle].subtreeBox = all;
    build(range.first(middle));
    build(range.subspan(middle + 1));
}

} // namespace topple
