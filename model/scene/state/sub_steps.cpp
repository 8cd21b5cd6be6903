#include "model/scene/state/sub_steps.h"

#include "model/scene/items/mass.h"

namespace topple {

void BodyCounts::count(const Body& body, int sign) {
    constexpr float kSmallExtent = 0.025F;
    if (!body.moves() || !body.enabled)
        return;
    moving += sign;
    small += minExtentOf(body) < kSmallExtent ? sign : 0;
}

BodyCounts BodyCounts::of(const Scene& scene) {
    BodyCounts bodyCounts;
    for (const Body& body : scene.bodies)
        bodyCounts.count(body);
    return bodyCounts;
}

int subStepsOf(const World& world, const BodyCounts& bodyCounts) {
    if (world.subSteps || world.isPlain())
        return world.subSteps.value_or(1);
    const bool isGrainy = 2 * bodyCounts.small > bodyCounts.moving;
    const int perSecond = bodyCounts.moving <= 200               ? 1920
                          : bodyCounts.moving <= 500 || isGrainy ? 960
                          : bodyCounts.moving < 1000             ? 480
                                                                 : 240;
    return (perSecond + world.stepsPerSecond - 1) / world.stepsPerSecond;
}

float minExtentOf(const Shape& shape) {
    switch (shape.type) {
    case ShapeType::Circle:
    case ShapeType::Capsule: return shape.radius;
    case ShapeType::Box: return std::min(shape.width, shape.height) / 2;
    case ShapeType::Chain: return 0;
    case ShapeType::Polygon: break;
    }
    float perimeter = 0;
    for (std::size_t i = 0; i < shape.points.size(); ++i)
        perimeter += distance(shape.points[i], shape.points[(i + 1) % shape.points.size()]);
    return 2 * areaOf(shape) / perimeter;
}

float minExtentOf(const Body& body) {
    float minExtent = 0;
    for (const Shape& shape : body.shapes)
        minExtent = std::max(minExtent, minExtentOf(shape));
    return minExtent;
}

} // namespace topple
