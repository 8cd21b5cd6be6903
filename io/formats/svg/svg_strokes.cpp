#include "io/formats/svg/svg_strokes.h"

#include "io/formats/foreign/css_values.h"
#include "model/scene/items/shape_geometry.h"

#include <numeric>

namespace topple::svg {
namespace {

/// Box2D gives a chain a skin of 1 cm on each side.
constexpr float kWidestHairline = 0.0201F;
/// The sides of a flattened curve turn by less than this, and meet in a miter whatever the join.
constexpr double kCosineWithinCurve = 0.996;

double normOf(QPointF vector) {
    return std::hypot(vector.x(), vector.y());
}

QPointF directionOf(QPointF from, QPointF to) {
    return (to - from) / normOf(to - from);
}

/// The side on which an outline runs. From there to the direction itself is the positive sweep of an arc.
QPointF outwardOf(QPointF direction) {
    return {direction.y(), -direction.x()};
}

} // namespace

Stroke::Stroke(const Style& style, const QTransform& toScene, Allowance& allowance)
    : toScene_(toScene), allowance_(allowance), cap_(style["stroke-linecap"]), join_(style["stroke-linejoin"]),
      miterLimit_(css::numberOf(style["stroke-miterlimit"]).value_or(4)) {
    const auto sizeOf = [&](QStringView text) {
        return lengthOf(text, style.metrics.diagonal(), style.metrics).value_or(0);
    };
    radius_ = std::max(0.0, sizeOf(style["stroke-width"]) / 2);
    dashOffset_ = sizeOf(style["stroke-dashoffset"]);
    // An odd count of lengths is gone through twice.
    const QString dashes = QString(style["stroke-dasharray"] + ' ').repeated(2);
    for (const QStringView dash : css::splitOutside(dashes, u", \t\r\n"))
        dashes_.push_back(std::max(0.0, sizeOf(dash)));
    if (std::reduce(dashes_.begin(), dashes_.end()) == 0)
        dashes_.clear();
    // The singular values of the transform.
    const double turning = std::hypot(toScene.m11() + toScene.m22(), toScene.m12() - toScene.m21()) / 2;
    const double mirroring = std::hypot(toScene.m11() - toScene.m22(), toScene.m12() + toScene.m21()) / 2;
    greatestScale_ = turning + mirroring;
    leastScale_ = std::abs(turning - mirroring);
}

float Stroke::width() const {
    return float(std::min(2 * radius_ * greatestScale_, 1e9));
}

bool Stroke::isHairline() const {
    return width() <= kWidestHairline;
}

bool Stroke::isUnbrokenAndEven() const {
    return dashes_.empty() && leastScale_ > 0.999 * greatestScale_;
}

/// Returns the line's points in the stroke's own space, without those that stand twice in a row.
std::vector<QPointF> Stroke::ownPointsOf(const Subpath& line) const {
    constexpr float kSamePoint = 1e-5F;
    Points points = line.points;
    const auto isSame = [](Vec2 a, Vec2 b) { return distance(a, b) < kSamePoint; };
    points.erase(std::unique(points.begin(), points.end(), isSame), points.end());
    while (line.closed && points.size() > 1 && isSame(points.front(), points.back()))
        points.pop_back();
    const QTransform fromScene = toScene_.inverted();
    std::vector<QPointF> own;
    own.reserve(points.size());
    for (const Vec2 point : points)
        own.push_back(fromScene.map(QPointF(point.x, point.y)));
    return own;
}

std::vector<Subpath> Stroke::dashesOf(const std::vector<Subpath>& lines, double pathLength) const {
    if (dashes_.empty())
        return lines;
    double total = 0;
    for (const Subpath& line : lines) {
        const std::vector<QPointF> points = ownPointsOf(line);
        for (std::size_t i = 0; i + !line.closed < points.size(); ++i)
            total += normOf(points[(i + 1) % points.size()] - points[i]);
    }
    const double scale = pathLength > 0 ? total / pathLength : 1;
    // Dashes that the engine could not tell apart are one line.
    const double mean = std::reduce(dashes_.begin(), dashes_.end()) / double(dashes_.size());
    if (!(mean * scale * greatestScale_ > 2 * kMergeDistance))
        return lines;
    Pen pen(toScene_, allowance_);
    for (const Subpath& line : lines)
        addDashes(pen, line, scale);
    return pen.subpaths;
}

void Stroke::addDashes(Pen& pen, const Subpath& line, double scale) const {
    std::vector<QPointF> points = ownPointsOf(line);
    if (line.closed)
        points.push_back(points.front());
    const double period = std::reduce(dashes_.begin(), dashes_.end());
    std::size_t dash = 0;
    double left = (dashes_[0] - (dashOffset_ - period * std::floor(dashOffset_ / period))) * scale;
    const auto next = [&] {
        allowance_.spend(1);
        dash = (dash + 1) % dashes_.size();
        left += dashes_[dash] * scale;
    };
    while (left < 0)
        next();
    if (dash % 2 == 0)
        pen.moveTo(points.front());
    for (std::size_t i = 1; i < points.size(); ++i) {
        const double side = normOf(points[i] - points[i - 1]);
        while (left < side) {
            const QPointF at = points[i - 1] + (points[i] - points[i - 1]) * (left / side);
            dash % 2 == 0 ? pen.lineTo(at) : pen.moveTo(at);
            next();
        }
        left -= side;
        if (dash % 2 == 0)
            pen.lineTo(points[i]);
    }
}

Region Stroke::outlineAlong(const std::vector<Subpath>& lines) const {
    Pen pen(toScene_, allowance_);
    for (const Subpath& line : lines) {
        std::vector<QPointF> points = ownPointsOf(line);
        if (points.size() == 1 && (line.closed || line.points.size() > 1)) {
            pen.moveTo(points[0] + outwardOf({1, 0}) * radius_);
            addCap(pen, points[0], {1, 0});
            addCap(pen, points[0], {-1, 0});
        }
        for (int side = 0; side < 2 && points.size() > 1; ++side) {
            if (line.closed || side == 0)
                pen.moveTo((line.closed ? (points[0] + points[1]) / 2 : points[0]) +
                           outwardOf(directionOf(points[0], points[1])) * radius_);
            addSide(pen, points, line.closed);
            std::ranges::reverse(points);
        }
    }
    Region loops;
    for (Subpath& subpath : pen.subpaths)
        loops.push_back(std::move(subpath.points));
    return loops;
}

void Stroke::addSide(Pen& pen, const std::vector<QPointF>& points, bool closed) const {
    const std::size_t count = points.size();
    for (std::size_t i = 1; i < (closed ? count + 1 : count - 1); ++i)
        addJoin(pen, points[i - 1], points[i % count], points[(i + 1) % count]);
    if (closed)
        return;
    const QPointF direction = directionOf(points[count - 2], points.back());
    pen.lineTo(points.back() + outwardOf(direction) * radius_);
    addCap(pen, points.back(), direction);
}

void Stroke::addJoin(Pen& pen, QPointF before, QPointF corner, QPointF after) const {
    const QPointF in = directionOf(before, corner);
    const QPointF out = directionOf(corner, after);
    const double cosine = QPointF::dotProduct(in, out);
    const bool isOuter = QPointF::dotProduct(outwardOf(in), out) <= 0;
    // The miter's length over the stroke's width, and how far from the corner the two edges meet along the line.
    const double miter = std::sqrt(2 / std::max(1 + cosine, 1e-12));
    const double reach = radius_ * std::sqrt(std::max(0.0, miter * miter - 1));
    if (isOuter ? cosine > kCosineWithinCurve || (join_ == "miter" && miter <= std::min(miterLimit_, 1e3))
                : 2 * reach <= std::min(normOf(corner - before), normOf(after - corner)))
        return pen.lineTo(corner + (outwardOf(in) + outwardOf(out)) * (radius_ * miter * miter / 2));
    pen.lineTo(corner + outwardOf(in) * radius_);
    if (!isOuter)
        pen.lineTo(corner);
    if (isOuter && join_ == "round")
        pen.arcTo({radius_, radius_}, 0, false, true, corner + outwardOf(out) * radius_);
    else
        pen.lineTo(corner + outwardOf(out) * radius_);
}

/// The cap leads from one edge of the stroke to the other.
void Stroke::addCap(Pen& pen, QPointF end, QPointF direction) const {
    const QPointF aside = outwardOf(direction) * radius_;
    if (cap_ == "round")
        return pen.arcTo({radius_, radius_}, 0, false, true, end - aside);
    if (cap_ == "square") {
        pen.lineTo(end + direction * radius_ + aside);
        pen.lineTo(end + direction * radius_ - aside);
    }
    pen.lineTo(end - aside);
}

std::optional<Shape> Stroke::around(const Shape& shape) const {
    const bool isBox = shape.type == ShapeType::Box;
    if (!isUnbrokenAndEven() || (isBox && (join_ != "miter" || miterLimit_ < std::numbers::sqrt2)))
        return std::nullopt;
    return isBox ? Shape::box(shape.width + width(), shape.height + width(), shape.center, shape.angle)
                 : Shape::circle(shape.radius + width() / 2, shape.center);
}

std::optional<Shape> Stroke::barAlong(const std::vector<Subpath>& lines) const {
    if (!isUnbrokenAndEven() || lines.size() != 1 || lines[0].closed || lines[0].points.size() != 2)
        return std::nullopt;
    const Vec2 along = lines[0].points[1] - lines[0].points[0];
    const Vec2 center = lines[0].points[0] + along / 2;
    const float angle = std::atan2(along.y, along.x) + 0.0F;
    if (length(along) < kMergeDistance)
        return std::nullopt;
    return cap_ == "round" ? Shape::capsule(width() / 2, length(along), center, angle)
                           : Shape::box(length(along) + (cap_ == "square" ? width() : 0), width(), center, angle);
}

} // namespace topple::svg
