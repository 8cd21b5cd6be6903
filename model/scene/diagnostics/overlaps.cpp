#include "model/scene/diagnostics/overlaps.h"

#include "model/scene/diagnostics/solid_index.h"
#include "model/scene/items/shape_geometry.h"

#include <unordered_map>

namespace topple {

std::vector<Overlap> deepOverlapsOf(const Scene& scene) {
    const SolidIndex solids(scene, [](const Body& body, const Shape& shape) {
        return boundsOf(shape.type == ShapeType::Chain ? Shape::polygon(groundOf(shape)) : shape,
                        body.start.transform());
    });
    std::unordered_map<const Shape*, IndexedOutline> outlines;
    const auto holds = [&](const Shape& shape, Vec2 point, int& tries) {
        if (shape.type != ShapeType::Polygon && shape.type != ShapeType::Chain)
            return distanceToShape(shape, point) == 0;
        auto outline = outlines.find(&shape);
        if (outline == outlines.end())
            outline =
                outlines.try_emplace(&shape, shape.type == ShapeType::Chain ? groundOf(shape) : shape.points).first;
        return outline->second.contains(point, tries);
    };

    std::set<std::pair<BodyId, BodyId>> passedOver = joinedPairsOf(scene);
    std::vector<Overlap> overlaps;
    for (const Body& body : scene.bodies) {
        const Shape* core = coreShapeOf(body);
        if (!core)
            continue;
        const Vec2 point = body.start.transform().toWorld(interiorPointOf(*core));
        const auto* outer = solids.find({point, point}, [&](const SolidIndex::Solid& other, int& tries) {
            return other.body != &body && filtersCollide(*core, *other.shape) &&
                   !passedOver.contains(std::minmax(body.id, other.body->id)) &&
                   holds(*other.shape, other.body->start.transform().toLocal(point), tries);
        });
        if (outer) {
            overlaps.push_back({&body, outer->body});
            passedOver.insert(std::minmax(body.id, outer->body->id));
        }
    }
    return overlaps;
}

} // namespace topple
