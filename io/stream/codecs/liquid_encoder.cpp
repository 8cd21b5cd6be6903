#include "io/stream/codecs/liquid_encoder.h"

#include "io/stream/codecs/wire_writer.h"

namespace topple {

Bytes liquidsPayload(std::span<const LiquidSurface> surfaces) {
    constexpr float kUnitsInADrop = 6;
    WireWriter out;
    out.varint(surfaces.size());
    for (const LiquidSurface& surface : surfaces) {
        const float unit = surface.dropRadius / kUnitsInADrop;
        std::array<std::int64_t, 2> last{};
        const auto writePoints = [&](const Points& points) {
            out.varint(points.size());
            for (const Vec2 point : points) {
                for (const int axis : {0, 1}) {
                    const std::int64_t place = std::llround(double(axis == 0 ? point.x : point.y) / unit);
                    const std::int64_t step = place - std::exchange(last[axis], place);
                    out.varint(std::uint64_t(step < 0 ? -2 * step - 1 : 2 * step));
                }
            }
        };
        out.byte(surface.color.red).byte(surface.color.green).byte(surface.color.blue).byte(surface.color.alpha);
        out.real(unit).real(surface.dropRadius).varint(surface.loops.size());
        std::ranges::for_each(surface.loops, writePoints);
        writePoints(surface.drops);
    }
    return out.bytes();
}

} // namespace topple
