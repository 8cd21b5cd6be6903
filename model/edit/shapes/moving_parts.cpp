#include "model/edit/shapes/moving_parts.h"

namespace topple {
namespace {

template <class Field, class Next>
void advanceShapes(Draft& draft, const Selected& items, Field Shape::* field, const Next& next) {
    const ItemRefs shapes = items.refs(ItemKind::Shape, draft.scene);
    if (shapes.empty())
        return;
    const Field value = next(draft.scene.find<Shape>(shapes.front())->*field);
    for (const ItemRef shape : shapes)
        draft.change<Shape>(shape, [&](Shape& changed) { changed.*field = value; });
}

} // namespace

void cycleConveyor(Draft& draft, const Selected& items, float speed) {
    advanceShapes(draft, items, &Shape::surfaceSpeed, [speed](float now) {
        return now == 0 ? speed : now > 0 ? -now : 0;
    });
}

void toggleOneWay(Draft& draft, const Selected& items) {
    advanceShapes(draft, items, &Shape::oneWay, std::logical_not());
}

void removePaths(Draft& draft, const Selected& items) {
    for (const BodyId id : items.bodies) {
        if (!draft.scene.bodies.find(id)->path.points.empty()) {
            draft.change(id, [](Body& body) { body.path = {}; });
            draft.setMotion(id, {.velocityX = 0, .velocityY = 0});
        }
    }
}

} // namespace topple
