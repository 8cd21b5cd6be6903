#include "model/edit/shapes/liquefying.h"

#include "model/geometry/outline.h"
#include "model/geometry/regions.h"
#include "model/scene/items/shape_geometry.h"
#include "model/scene/look.h"

namespace topple {

LiquidId addLiquid(Draft& draft, Liquid liquid, float particleSize) {
    constexpr double kMostAtFirst = 6000;
    if (ofKind<Liquid>(draft.scene).empty())
        liquid.particleSize = float(roundedUp(
            std::max({0.002, particleSize / 1.5, std::sqrt(std::abs(signedArea(liquid.points)) / kMostAtFirst)})));
    return draft.add(std::move(liquid));
}

Selected liquefy(Draft& draft, const std::set<BodyId>& bodies, float particleSize) {
    Selected pools;
    for (const BodyId id : bodies) {
        const Body body = *draft.scene.bodies.find(id);
        const Transform place = draft.motionOf(id).transform();
        Region region;
        for (const Shape& shape : body.shapes) {
            for (Points& loop : shape.sensor ? Region() : regionOf(shape)) {
                std::ranges::transform(loop, loop.begin(), [&](Vec2 point) { return place.toWorld(point); });
                region.push_back(std::move(loop));
            }
        }
        if (region.empty())
            return draft.refuse(fmt::format("{} has no solid shape to turn into liquid", describe(body))), Selected();
        try {
            Cutter cutter;
            for (const Points& outline : cutter.outlines(cutter.filled(region))) {
                Liquid pool{.name = body.name,
                            .points = outline,
                            .density = std::max(1e-3F, body.shapes.front().density),
                            .color = displayColor(body)};
                for (int coarseness = 1; pool.points.size() > kMaxLookPoints; coarseness *= 2)
                    pool.points = simplified(outline, float(coarseness) * particleSize / 8, true);
                pools.add(addLiquid(draft, std::move(pool), particleSize));
            }
        } catch (const TooIntricate&) {
            return draft.refuse(TooIntricate::cause()), Selected();
        }
        draft.remove({id});
    }
    return pools;
}

} // namespace topple
