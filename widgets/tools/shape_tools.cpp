#include "widgets/tools/shape_tools.h"

#include "model/edit/sketching.h"
#include "widgets/painting/readouts.h"

namespace topple {

Body BoxTool::bodyFor(const Span& span) const {
    if (span.isClick())
        return drawnBody(Shape::box(usualSize(), usualSize()), span.from);
    Vec2 size = span.to - span.from;
    if (span.constrained) {
        const float side = std::max(std::abs(size.x), std::abs(size.y));
        size = {std::copysign(side, size.x), std::copysign(side, size.y)};
    }
    // A drag along one line makes a plank.
    const auto side = [&](float extent) {
        return std::abs(extent) < camera().metres(1) ? usualSize() / 5 : tidied(std::abs(extent));
    };
    return drawnBody(Shape::box(side(size.x), side(size.y)), tidied(span.from + size / 2));
}

QString BoxTool::dimensionsOf(const Body& body) const {
    return sizeReadout({body.shapes[0].width, body.shapes[0].height});
}

Body CircleTool::bodyFor(const Span& span) const {
    return drawnBody(Shape::circle(span.isClick() ? usualSize() / 2 : span.size), span.from);
}

QString CircleTool::dimensionsOf(const Body& body) const {
    return tr("radius %1").arg(metresReadout(body.shapes[0].radius));
}

Body CapsuleTool::bodyFor(const Span& span) const {
    const Vec2 along = span.isClick() ? Vec2{usualSize(), 0} : span.to - span.from;
    const float size = span.isClick() ? usualSize() : span.size;
    const float radius = tidied(std::min(size / 5, usualSize() / 2));
    return drawnBody(Shape::capsule(radius, size), (span.from + span.to) / 2, std::atan2(along.y, along.x));
}

QString CapsuleTool::dimensionsOf(const Body& body) const {
    return tr("%1 at %2").arg(metresReadout(body.shapes[0].length), degreesReadout(body.start.angle));
}

} // namespace topple
