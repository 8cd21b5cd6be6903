#include "model/edit/shapes/image_fitting.h"

#include "model/edit/shapes/sketching.h"

#include "model/scene/items/property_rows.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {

ImageId fitImageToBody(Draft& draft, BodyId body, Image image) {
    constexpr float kMostStretch = 1.3F;
    Bounds bounds;
    bool hasGround = false;
    for (const Shape& shape : draft.scene.bodies.find(body)->shapes) {
        bounds.add(boundsOf(shape, {}));
        bounds.add(boundsOf(Shape::polygon(groundOf(shape)), {}));
        hasGround |= !groundOf(shape).empty();
    }
    if (bounds.isEmpty())
        bounds.add({}, 0.5F);
    const Vec2 size{std::max(bounds.size().x, float(rows::kMinSize)), std::max(bounds.size().y, float(rows::kMinSize))};
    const float proportion = float(image.picture.width) / float(image.picture.height);
    const float stretch = size.x / size.y / proportion;
    const bool fits = !hasGround && stretch < kMostStretch && stretch > 1 / kMostStretch;
    const bool isSolid =
        hasGround || std::ranges::any_of(draft.scene.bodies.find(body)->shapes,
                                         [](const Shape& shape) { return shape.type != ShapeType::Chain; });
    image.body = body;
    image.center = tidied(bounds.center());
    image.width = tidied(fits ? size.x : std::max(size.x, size.y * proportion));
    image.height = tidied(fits ? size.y : std::max(size.y, size.x / proportion));
    image.mode = !isSolid ? ImageMode::Over : fits ? ImageMode::Instead : ImageMode::Inside;

    ItemRefs replacedImages;
    for (const Image& other : ofKind<Image>(draft.scene)) {
        if (other.body == body && other.mode != ImageMode::Over)
            replacedImages.emplace_back(other.id);
    }
    draft.remove(replacedImages);
    return draft.add(std::move(image));
}

Scene tracedScene(Image image, const std::vector<Points>& outlines) {
    Body body{.name = image.name};
    for (const Points& outline : outlines)
        body.shapes.push_back(drawnBody(Shape::polygon(outline), {}).shapes.front());
    Scene scene;
    image.body = scene.bodies.add(std::move(body));
    image.mode = ImageMode::Instead;
    ofKind<Image>(scene).add(std::move(image));
    return scene;
}

} // namespace topple
