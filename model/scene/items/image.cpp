#include "model/scene/items/image.h"

#include "model/core/text.h"
#include "model/scene/items/property_rows.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {

void PictureTally::add(const Picture& picture) {
    pixels += std::int64_t(picture.width) * picture.height;
    bytes += picture.bytes().size();
}

std::string PictureTally::fault() const {
    return pixels > 128'000'000 || bytes > std::int64_t{128} << 20
               ? "a scene's pictures may have at most 128 million pixels and 128 MiB in all"
               : std::string();
}

void Image::show(Picture found) {
    picture = std::move(found);
    const Vec2 pixels = Vec2{float(picture.width), float(picture.height)} * picture.reduction;
    const auto stretch = [](float& size, float factor) {
        size = std::clamp(size * factor, float(rows::kMinSize), float(rows::kMaxSize));
    };
    const Vec2 assumed{width, height};
    if (sizing == ImageSizing::Square) {
        stretch(width, pixels.x / pixels.y);
    } else if (sizing == ImageSizing::Pixels) {
        stretch(width, pixels.x / kAssumedPixels);
        stretch(height, pixels.y / kAssumedPixels);
    }
    if (anchor) {
        center += rotated({anchor->x * (assumed.x - width), anchor->y * (assumed.y - height)}, angle);
        center = {std::clamp(center.x, -kWorldLimit, kWorldLimit), std::clamp(center.y, -kWorldLimit, kWorldLimit)};
    }
    sizing.reset();
    anchor.reset();
}

Points Image::corners() const {
    return outlineOf(Shape::box(flipped ? -width : width, height, center, angle));
}

} // namespace topple
