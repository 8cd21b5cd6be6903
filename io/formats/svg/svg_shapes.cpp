#include "io/formats/svg/svg_shapes.h"

#include "io/formats/foreign/css_values.h"
#include "io/formats/svg/svg_cascade.h"
#include "io/formats/svg/svg_properties.h"

namespace topple::svg {

bool Geometry::isDrawn(const Element& element) {
    static const QStringList tags{"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"};
    return tags.contains(element.tag);
}

std::optional<double> Geometry::lengthIn(const QString& name) const {
    const QString styled = isDrawn(element_) && StyleProperty::named(name) ? style_[name] : QString();
    const QString text = styled.isEmpty() ? element_[name] : styled;
    if (text.isEmpty() || text == "auto")
        return std::nullopt;
    const Metrics& metrics = style_.metrics;
    const double whole = name == "r"                              ? metrics.diagonal()
                         : name.contains('y') || name == "height" ? metrics.viewport.height()
                                                                  : metrics.viewport.width();
    const std::optional<double> size = lengthOf(text, whole, metrics);
    if (!size)
        reportIgnored(element_, name, text, report_);
    return size;
}

QPointF Geometry::pointIn(const char* x, const char* y) const {
    return {lengthIn(x).value_or(0), lengthIn(y).value_or(0)};
}

/// One radius stands for both.
QPointF Geometry::radii() const {
    if (element_.tag == "circle")
        return pointIn("r", "r");
    const double x = lengthIn("rx").value_or(-1);
    const double y = lengthIn("ry").value_or(-1);
    return {x < 0 ? y : x, y < 0 ? x : y};
}

void Geometry::drawRectangle(Pen& pen) const {
    const QPointF size = pointIn("width", "height");
    const QRectF box(pointIn("x", "y"), QSizeF(size.x(), size.y()));
    if (box.isEmpty())
        return;
    const QPointF given = radii();
    const double rx = std::min(given.x(), box.width() / 2);
    const double ry = std::min(given.y(), box.height() / 2);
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

QString Geometry::pathData() const {
    if (element_.tag != "path")
        return 'M' + element_["points"];
    const QString styled = style_["d"];
    if (styled.isEmpty())
        return element_["d"];
    const std::optional<css::Function> path = css::functionOf(styled);
    return path ? path->arguments.toString().remove('"').remove('\'') : QString();
}

void Geometry::draw(Pen& pen) const {
    const QString& tag = element_.tag;
    if (tag == "rect") {
        drawRectangle(pen);
    } else if (tag == "line") {
        pen.moveTo(pointIn("x1", "y1"));
        pen.lineTo(pointIn("x2", "y2"));
    } else if (tag == "circle" || tag == "ellipse") {
        const QPointF half = radii();
        const QPointF center = pointIn("cx", "cy");
        if (half.x() <= 0 || half.y() <= 0)
            return;
        pen.moveTo(center + QPointF(half.x(), 0));
        for (const double side : {-1, 1})
            pen.arcTo(half, 0, false, true, center + QPointF(side * half.x(), 0));
        pen.close();
    } else {
        if (!pen.follow(pathData()))
            report_.add(element_.place(), "its points have a fault, and were read only up to that");
        if (tag == "polygon")
            pen.close();
    }
}

std::optional<Shape> Geometry::plainShape(const Pen& pen) const {
    if (pen.subpaths.empty())
        return std::nullopt;
    const bool isBox = element_.tag == "rect" && pen.subpaths.front().points.size() == 5;
    if (!isBox && element_.tag != "circle" && element_.tag != "ellipse")
        return std::nullopt;
    const QPointF half = isBox ? pointIn("width", "height") / 2 : radii();
    const QPointF center = isBox ? pointIn("x", "y") + half : pointIn("cx", "cy");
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

} // namespace topple::svg
