#include "io/stream/codecs/trail_encoder.h"

#include "io/stream/codecs/wire_writer.h"

#include <span>

namespace topple {
namespace {

void writePointsAfter(WireWriter& out, const Points& known, const Points& points) {
    const auto from = points.empty() ? known.end() : std::ranges::find(known, points.front());
    const auto fresh = std::mismatch(from, known.end(), points.begin(), points.end()).second;
    out.varint(from - known.begin()).varint(fresh - points.begin()).varint(points.end() - fresh);
    for (const Vec2 point : std::span(fresh, points.end()))
        out.point(point);
}

Bytes trailsAfter(const std::vector<Trail>& known, const std::vector<Trail>& trails) {
    static const Trail none;
    WireWriter out;
    out.varint(trails.size());
    for (std::size_t i = 0; i < trails.size(); ++i) {
        const Trail& before = i < known.size() ? known[i] : none;
        const auto& [style, color, line, dots] = trails[i];
        out.byte(std::uint8_t(style)).byte(color.red).byte(color.green).byte(color.blue);
        writePointsAfter(out, before.line, line);
        writePointsAfter(out, before.dots, dots);
    }
    return out.bytes();
}

} // namespace

Bytes TrailEncoder::advance(std::vector<Trail> trails) {
    const Bytes section = trails == known_ ? Bytes() : trailsAfter(known_, trails);
    known_ = std::move(trails);
    return section;
}

Bytes TrailEncoder::keyframe() const {
    return trailsAfter({}, known_);
}

} // namespace topple
