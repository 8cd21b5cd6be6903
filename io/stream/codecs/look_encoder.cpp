#include "io/stream/codecs/look_encoder.h"

#include "io/stream/codecs/wire_writer.h"

namespace topple {

Bytes wireSpotsOf(const Look& look) {
    WireWriter out;
    out.varint(look.spots.size());
    for (const Spot& spot : look.spots) {
        const bool nudged = spot.nudge != Vec2{};
        out.varint(2 * (spot.body == kWorld ? 0 : number(spot.body) + 1) + nudged).point(spot.point);
        if (nudged)
            out.point(spot.nudge);
    }
    return out.bytes();
}

Bytes wireFiguresOf(const Look& look) {
    WireWriter out;
    out.varint(look.figures.size());
    for (const Figure& figure : look.figures) {
        WireWriter own;
        own.byte(std::uint8_t(figure.form)).byte(figure.first).byte(figure.last).byte(std::uint8_t(figure.fill));
        own.byte(figure.upright | figure.onlyApart << 1 | figure.guide << 2 | figure.color.has_value() << 3);
        own.point(figure.size).real(figure.weight).real(figure.along).real(figure.angle);
        if (const auto& color = figure.color)
            own.byte(color->red).byte(color->green).byte(color->blue).byte(color->alpha);
        out.block(own.block(figure.text).bytes());
    }
    return out.bytes();
}

Bytes wireAppearanceOf(const Appearance* appearance, std::span<const Shape> shapes) {
    const bool hasGround = std::ranges::any_of(shapes, [](const Shape& shape) { return shape.fillDepth > 0; });
    if (!appearance && !hasGround)
        return {};
    static const Appearance plain;
    const auto& [order, showsShapes, sprites] = appearance ? *appearance : plain;
    WireWriter out;
    out.real(order).byte(showsShapes).varint(hasGround ? shapes.size() : 0);
    for (const Shape& shape : shapes.first(hasGround ? shapes.size() : 0))
        out.real(shape.fillDepth);
    out.varint(sprites.size());
    for (const auto& [image, spriteOrder] : sprites) {
        WireWriter own;
        own.real(spriteOrder)
            .point(image->center)
            .real(image->flipped ? -image->width : image->width)
            .real(image->height);
        own.real(image->angle)
            .real(image->opacity)
            .byte((image->mode == ImageMode::Inside && image->body != kWorld) | image->crisp << 1);
        own.block(image->picture.key).block({});
        out.block(own.bytes());
    }
    return out.bytes();
}

} // namespace topple
