#include "model/systems/sticking.h"

#include "model/run/run.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {

std::optional<Halt> Sticking::afterStep(Run& run, const StepEvents&) {
    const std::set<BodyId>& sticky = run.engine().specialBodies().withStickyShapes;
    if (sticky.empty())
        return std::nullopt;
    std::set<std::pair<BodyId, BodyId>> pairs;
    for (const Touch& touch : run.engine().touchesOf(sticky)) {
        if (!touch.isSensor() && (touch.shapeA->sticky || touch.shapeB->sticky))
            pairs.insert(std::minmax(touch.a, touch.b));
    }
    for (auto [a, b] : pairs) {
        if (reachOf(*run.scene().bodies.find(a)) < reachOf(*run.scene().bodies.find(b)))
            std::swap(a, b); // The weld lies at the smaller body, and so near the touch.
        run.stick(a, b);
    }
    return std::nullopt;
}

} // namespace topple
