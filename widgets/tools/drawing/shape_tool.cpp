#include "widgets/tools/drawing/shape_tool.h"

#include "model/edit/shapes/sketching.h"
#include "widgets/painting/readouts.h"

namespace topple {

Body ShapeTool::boxFor(const Span& span) const {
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

Body ShapeTool::bodyFor(const Span& span) const {
    if (type_ == ShapeType::Box)
        return boxFor(span);
    if (type_ == ShapeType::Circle)
        return drawnBody(Shape::circle(span.isClick() ? usualSize() / 2 : span.size), span.from);
    const Vec2 along = span.isClick() ? Vec2{usualSize(), 0} : span.to - span.from;
    const float size = span.isClick() ? usualSize() : span.size;
    const float radius = tidied(std::min(size / 5, usualSize() / 2));
    return drawnBody(Shape::capsule(radius, size), (span.from + span.to) / 2, std::atan2(along.y, along.x));
}

void ShapeTool::finish(const Span& span) {
    const std::array titles{tr("Draw Circle"), tr("Draw Box"), tr("Draw Capsule")};
    addBody(titles.at(std::size_t(type_)), bodyFor(span));
}

QString ShapeTool::preview(Surface& surface, const Span& span) {
    const Body body = bodyFor(span);
    const Shape& shape = body.shapes.front();
    paintPreview(surface, body);
    return type_ == ShapeType::Box ? sizeReadout({shape.width, shape.height})
           : type_ == ShapeType::Circle
               ? tr("radius %1").arg(metresReadout(shape.radius))
               : tr("%1 at %2").arg(metresReadout(shape.length), degreesReadout(body.start.angle));
}

} // namespace topple
