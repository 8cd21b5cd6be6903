#include "model/scene/items/image.h"

#include "model/core/text.h"
#include "model/geometry/mapping.h"
#include "model/scene/items/property_rows.h"
#include "model/scene/items/shape_geometry.h"
#include "model/scene/look.h"

#include <ranges>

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

std::string Image::caption() const {
    const std::string whole = trimmed(file.empty() ? name : file.substr(file.find_last_of("/\\") + 1));
    std::string line;
    for (std::string_view rest = whole; !rest.empty();) {
        if (const char32_t character = takeCharacter(rest); !isSpace(character))
            appendCharacter(line, character);
        else if (!line.ends_with(' '))
            line += ' ';
    }
    return firstCharacters(line, 60);
}

Points Image::corners() const {
    return outlineOf(Shape::box(flipped ? -width : width, height, center, angle));
}

std::vector<Property<Image>> Traits<Image>::properties() {
    using namespace rows;
    static constexpr std::array<std::string_view, 3> kModes{"over", "instead", "inside"};
    static constexpr std::array<std::string_view, 3> kShownModes{"over shapes", "in place of shapes", "within shapes"};
    static constexpr std::array<std::string_view, 2> kSizings{"square", "pixels"};
    constexpr Section kImage{"Image", 1};
    return {
        nameRow<Image>(kImage).inColumn(1),
        row<&Image::file>("file", "File", kImage).tip("Relative to the scene").untypable().searchable().inColumn(1),
        bodyRow<Image>(1).tip("The body that it rides on, or the world for a backdrop"),
        row<&Image::center>("center", "Centre", kPlace).within(kFar, Unit::Metre).inColumn(2),
        row<&Image::width>("width", "Width", kPlace).range(kMinSize, kMaxSize, Unit::Metre).needed().inColumn(2),
        row<&Image::height>("height", "Height", kPlace).range(kMinSize, kMaxSize, Unit::Metre).needed().inColumn(2),
        row<&Image::sizing>("sizing", "Sized by", {})
            .oneOf(kSizings)
            .untypable()
            .tip("What an imported size assumes of a picture that is still missing"),
        row<&Image::anchor>("anchor", "Anchor", {}).within(1000).untypable(),
        row<&Image::angle>("angle", "Angle", kPlace).tip("Within its body").within(kFar, Unit::Radian).inColumn(2),
        row<&Image::flipped>("flipped", "Flipped", kPlace).tip("Left to right"),
        row<&Image::opacity>("opacity", "Opacity", kImage).range(0, 1).inColumn(2).tip("From 0, unseen, to 1"),
        row<&Image::mode>("mode", "Drawn", kImage)
            .oneOf(kModes, kShownModes)
            .tip("Over its body's shapes, in their place, or cut to their outline"),
        row<&Image::crisp>("crisp", "Crisp pixels", kImage).tip("For pixel art: enlarged without blurring"),
    };
}

Look Traits<Image>::look(const Image& image, const Scene&) {
    Look look{{}, {{.form = Figure::Form::Area, .last = 3, .weight = 0, .angle = image.angle}}};
    for (const Vec2 corner : image.corners())
        look.spots.push_back({image.body, corner});
    return look;
}

void Traits<Image>::transform(Image& image, const Mapping& mapping) {
    const bool isEven = std::abs(mapping.factors.x) == std::abs(mapping.factors.y);
    const auto stretchOf = [&](Vec2 side) {
        return isEven ? std::abs(mapping.factors.x) : length(mapping.ofVector(rotated(side, image.angle)));
    };
    image.width *= stretchOf({1, 0});
    image.height *= stretchOf({0, 1});
    image.center = mapping.ofPoint(image.center) + Vec2{};
    image.angle = mapping.ofAngle(image.angle) + 0.0F;
    if (mapping.factors.y < 0) // Upside down is flipped and turned round.
        image.angle += image.angle > 0 ? -kPi : kPi;
    image.flipped ^= mapping.mirrors();
}

std::vector<Picture> picturesOf(const Scene& scene) {
    std::map<std::string, Picture> byKey;
    for (const Image& image : ofKind<Image>(scene)) {
        if (!image.picture.isMissing())
            byKey.try_emplace(image.picture.key, image.picture);
    }
    const auto pictures = std::views::values(byKey);
    return {pictures.begin(), pictures.end()};
}

ImagesByBody imagesByBody(const Scene& scene) {
    ImagesByBody images;
    for (const Image& image : ofKind<Image>(scene))
        images[image.body].push_back(&image);
    return images;
}

} // namespace topple
