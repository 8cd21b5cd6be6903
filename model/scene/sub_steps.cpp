#include "model/scene/sub_steps.h"

#include "model/scene/mass.h"

namespace topple {

void Census::count(const Body& body, int sign) {
    constexpr float kSmallGirth = 0.025F;
    if (!body.moves() || !body.enabled)
        return;
    moving += sign;
    small += girthOf(body) < kSmallGirth ? sign : 0;
}

Census Census::of(const Scene& scene) {
    Census census;
    for (const Body& body : scene.bodies)
        census.count(body);
    return census;
}

int subStepsOf(const World& world, const Census& census) {
    if (world.subSteps || world.isPlain())
        return world.subSteps.value_or(1);
    const bool isGrainy = 2 * census.small > census.moving;
    const int perSecond = census.moving <= 200               ? 1920
                          : census.moving <= 500 || isGrainy ? 960
                          : census.moving < 1000             ? 480
                                                             : 240;
    return (perSecond + world.stepsPerSecond - 1) / world.stepsPerSecond;
}

float girthOf(const Shape& shape) {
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

float girthOf(const Body& body) {
    float girth = 0;
    for (const Shape& shape : body.shapes)
        girth = std::max(girth, girthOf(shape));
    return girth;
}

} // namespace topple
