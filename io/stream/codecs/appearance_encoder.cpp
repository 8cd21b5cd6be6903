#include "io/stream/codecs/appearance_encoder.h"

#include "io/stream/codecs/wire_writer.h"

namespace topple {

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
