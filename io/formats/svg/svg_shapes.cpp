#include "io/formats/svg/svg_shapes.h"

#include "io/formats/svg/svg_values.h"
#include "model/scene/geometry.h"

namespace topple::svg {

bool ShapeMaker::isDrawn(const Element& element) {
    static const QStringList tags{"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"};
    return tags.contains(element.tag);
}

double ShapeMaker::lengthIn(const Element& element, const QString& name) const {
    const QString text = element[name];
    const double whole = name == "r" ? std::hypot(page_.width(), page_.height()) / std::numbers::sqrt2
                         : name.contains('y') || name == "height" ? page_.height()
                                                                  : page_.width();
    const std::optional<double> size = text.isEmpty() || text == "auto" ? 0 : lengthOf(text, whole);
    if (!size)
        throw FileError({}, QObject::tr("%1 must be a length, not \"%2\"").arg(name, text.left(40)));
    return *size;
}

void ShapeMaker::drawRectangle(Pen& pen, const Element& element) const {
    const QRectF box(lengthIn(element, "x"), lengthIn(element, "y"), lengthIn(element, "width"),
                     lengthIn(element, "height"));
    if (box.isEmpty())
        return;
    // One radius stands for both.
    const double rx = std::clamp(lengthIn(element, element["rx"].isEmpty() ? "ry" : "rx"), 0.0, box.width() / 2);
    const double ry = std::clamp(lengthIn(element, element["ry"].isEmpty() ? "rx" : "ry"), 0.0, box.height() / 2);
    const bool isRounded = rx > 0 && ry > 0;
    const QPointF x(isRounded ? rx : 0, 0);
    const QPointF y(0, isRounded ? ry : 0);
    pen.moveTo(box.topLeft() + x);
    for (const auto& [from, to] : {std::pair(box.topRight() - x, box.topRight() + y),
                                   {box.bottomRight() - y, box.bottomRight() - x},
                                   {box.bottomLeft() + x, box.bottomLeft() - y},
                                   {box.topLeft() + y, box.topLeft() + x}}) {
        pen.lineTo(from);
        if (isRounded)
            pen.arcTo({rx, ry}, 0, false, true, to);
    }
    pen.close();
}

void ShapeMaker::draw(Pen& pen, const Element& element) const {
    const auto pointIn = [&](const char* x, const char* y) {
        return QPointF(lengthIn(element, x), lengthIn(element, y));
    };
    const QString& tag = element.tag;
    if (tag == "rect") {
        drawRectangle(pen, element);
    } else if (tag == "line") {
        pen.moveTo(pointIn("x1", "y1"));
        pen.lineTo(pointIn("x2", "y2"));
    } else if (tag == "circle" || tag == "ellipse") {
        const QPointF radii = tag == "circle" ? pointIn("r", "r") : pointIn("rx", "ry");
        if (radii.x() <= 0 || radii.y() <= 0)
            return;
        pen.moveTo(pointIn("cx", "cy") + QPointF(radii.x(), 0));
        for (const double side : {-1, 1})
            pen.arcTo(radii, 0, false, true, pointIn("cx", "cy") + QPointF(side * radii.x(), 0));
        pen.close();
    } else {
        if (!pen.follow(tag == "path" ? element["d"] : 'M' + element["points"]))
            report_.add(element.place(), QObject::tr("its points have a fault, and were read only up to that"));
        if (tag == "polygon")
            pen.close();
    }
}

std::optional<Shape> ShapeMaker::plainShapeOf(const Element& element, const Pen& pen) const {
    const bool isBox = element.tag == "rect" && pen.subpaths.front().points.size() == 5;
    if (!isBox && element.tag != "circle" && element.tag != "ellipse")
        return std::nullopt;
    const bool isCircle = element.tag == "circle";
    const QPointF half =
        isBox ? QPointF(lengthIn(element, "width"), lengthIn(element, "height")) / 2
              : QPointF(lengthIn(element, isCircle ? "r" : "rx"), lengthIn(element, isCircle ? "r" : "ry"));
    const QPointF center = isBox ? QPointF(lengthIn(element, "x"), lengthIn(element, "y")) + half
                                 : QPointF(lengthIn(element, "cx"), lengthIn(element, "cy"));
    const Vec2 along = pen.alongScene({half.x(), 0});
    const Vec2 across = pen.alongScene({0, half.y()});
    if (std::abs(dot(normalized(along), normalized(across))) > 1e-4F)
        return std::nullopt;
    if (isBox)
        return Shape::box(2 * length(along), 2 * length(across), pen.inScene(center),
                          std::atan2(along.y, along.x) + 0.0F);
    if (std::abs(length(along) - length(across)) > 1e-3F * length(along))
        return std::nullopt;
    return Shape::circle(length(along), pen.inScene(center));
}

ShapeMaker::Made ShapeMaker::shapesOf(const Element& element, const QTransform& toScene, std::optional<FillRule> fill,
                                      bool isStroked) {
    Pen pen(toScene, pointAllowance_);
    draw(pen, element);
    Made made{.isSolid = true};
    if (fill && !pen.subpaths.empty()) {
        if (const std::optional<Shape> plain = plainShapeOf(element, pen))
            return {{*plain}, true};
        Region loops;
        for (const Subpath& subpath : pen.subpaths)
            loops.push_back(subpath.points);
        for (Points& outline : cutter_.outlines(cutter_.filled(loops, *fill)))
            made.shapes.push_back(Shape::polygon(std::move(outline)));
    }
    if (!made.shapes.empty() || !isStroked)
        return made;
    made.isSolid = false;
    for (const auto& [points, closed] : pen.subpaths) {
        const bool isLoop = (closed || distance(points.front(), points.back()) < kMergeDistance) &&
                            withoutDoubledPoints(points, true).size() > 2;
        if (Points line = withoutDoubledPoints(points, isLoop); line.size() > 1)
            made.shapes.push_back(Shape::chain(std::move(line), isLoop));
    }
    return made;
}

} // namespace topple::svg
