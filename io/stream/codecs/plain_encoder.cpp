#include "io/stream/codecs/plain_encoder.h"

#include "io/stream/codecs/wire_writer.h"
#include "model/scene/view.h"

#include <charconv>

namespace topple {

namespace {

using PlainRecord = std::array<double, 7>;

template <class Visit>
void forEachPlainRecord(const WorldState& world, PlainUnits units, std::span<const Pose> centres, const Visit& visit) {
    const bool matter = units == PlainUnits::Matter;
    const double scale = matter ? kDefaultPixelsPerMetre : 1;
    const double flip = matter ? -1 : 1;
    const double tick = matter ? 1.0 / 60 : 1;
    for (Slot slot = 0; slot < world.scene.bodies.slotCount(); ++slot) {
        if (const Body* body = world.scene.bodies.atSlot(slot)) {
            const Motion& motion = world.motions[slot];
            const Pose pose = centres.empty() ? motion.pose() : motion.pose() * centres[slot];
            visit(PlainRecord{double(number(body->id)), pose.position.x * scale, pose.position.y * scale * flip,
                              pose.angle * flip, motion.linearVelocity.x * scale * tick,
                              motion.linearVelocity.y * scale * tick * flip, motion.angularVelocity * tick * flip});
        }
    }
}

double withoutMinusZero(double value) {
    return value == 0 ? 0 : value;
}

} // namespace

Bytes encodeFloats(const WorldState& world, PlainUnits units, std::span<const Pose> centres) {
    WireWriter out;
    forEachPlainRecord(world, units, centres, [&](const PlainRecord& record) {
        for (const double value : record)
            out.real(float(withoutMinusZero(value)));
    });
    return out.bytes();
}

Bytes encodeRoundedJson(const WorldState& world, PlainUnits units, std::span<const Pose> centres) {
    static constexpr PlainRecord precision{1, 100, 100, 1000, 100, 100, 1000};
    Bytes text = "[";
    std::array<char, 64> digits{};
    forEachPlainRecord(world, units, centres, [&](const PlainRecord& record) {
        text += text.size() > 1 ? ",[" : "[";
        for (std::size_t i = 0; i < record.size(); ++i) {
            const double rounded = withoutMinusZero(std::floor(record[i] * precision[i] + 0.5) / precision[i]);
            const auto written =
                std::to_chars(digits.data(), digits.data() + digits.size(), rounded, std::chars_format::fixed);
            text.append(digits.data(), written.ptr - digits.data()).push_back(i + 1 < record.size() ? ',' : ']');
        }
    });
    return text + ']';
}

} // namespace topple
