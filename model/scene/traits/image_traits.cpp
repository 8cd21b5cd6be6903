#include "model/scene/items/image.h"

#include "model/geometry/mapping.h"
#include "model/scene/items/property_rows.h"
#include "model/scene/look.h"

namespace topple {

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
    Look look;
    look.add({.form = Figure::Form::Area, .weight = 0, .angle = image.angle}, image.body, image.corners());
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

} // namespace topple
