#include "model/scene/items/body.h"

#include <array>

namespace topple {

Color displayColor(const Body& body) {
    static constexpr std::array<std::uint32_t, 8> palette{0x5B9BD5, 0xF0A04B, 0x62B884, 0xE4726B,
                                                          0x9C86D4, 0xE8C550, 0x4FB8BE, 0xDD85B0};
    if (body.color)
        return *body.color;
    switch (body.type) {
    case BodyType::Static: return Color::fromRgb(0x8893A2);
    case BodyType::Kinematic: return Color::fromRgb(0x7188B8);
    case BodyType::Dynamic: break;
    }
    return Color::fromRgb(palette[number(body.id) % palette.size()]);
}

void pinColor(Body& body) {
    if (body.type == BodyType::Dynamic)
        body.color = displayColor(body);
}

} // namespace topple
