#include "widgets/painting/surface.h"

#include <QPainterPath>

#include <array>

namespace topple {
namespace {

/// Above this half width in pixels, QPainter's solid spans are faster than shading each pixel.
constexpr double kWidestRasterised = 90;
/// Beyond this a float no longer places an edge to a fraction of a pixel.
constexpr double kLongestRasterised = 20'000;
/// A line of so many pixels shows a notch where it turns by more than 45°, unless it gets a round join there.
constexpr double kThinnestWithJoins = 2.5;
constexpr double kSharpCosine = 0.7;

} // namespace

Surface::Surface(QImage& image) : rasteriser_(image), painter_(&image), rect_({}, image.deviceIndependentSize()) {
    painter_.setRenderHint(QPainter::Antialiasing);
}

Surface::Surface(QPaintDevice& device, QSizeF size) : painter_(&device), rect_({}, size) {
    painter_.setRenderHint(QPainter::Antialiasing);
}

bool Surface::rasterises(double halfWidth) const {
    return rasteriser_ && halfWidth < kWidestRasterised;
}

void Surface::useStyle(const ShapeStyle& style) {
    painter_.setBrush(QColor::fromRgba(style.fill));
    painter_.setPen(QPen(QColor::fromRgba(style.edge), style.edgeWidth, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

void Surface::box(const OrientedRect& rect, const ShapeStyle& style) {
    if (rasterises(std::min(rect.halfWidth, rect.halfLength)) &&
        rect.halfLength + rect.halfWidth < kLongestRasterised) {
        const bool lying = rect.halfLength >= rect.halfWidth;
        rasteriser_->box(lying ? rect : OrientedRect{rect.center, sideways(rect.axis), rect.halfWidth, rect.halfLength},
                         style);
        return;
    }
    const QPointF along = rect.axis * rect.halfLength;
    const QPointF across = sideways(rect.axis) * rect.halfWidth;
    const QPointF at = rect.center;
    polygon(std::array{at - along - across, at + along - across, at + along + across, at - along + across}, style);
}

void Surface::capsule(const OrientedRect& rect, const ShapeStyle& style, bool spoke) {
    if (rasterises(rect.halfWidth) && rect.halfLength < kLongestRasterised) {
        rasteriser_->capsule(rect, style, spoke);
        return;
    }
    const double radius = rect.halfWidth;
    useStyle(style);
    if (rect.halfLength == 0) {
        painter_.drawEllipse(rect.center, radius, radius);
    } else {
        const double reach = rect.halfLength + radius;
        QPainterPath path;
        path.addRoundedRect(QRectF(-reach, -radius, 2 * reach, 2 * radius), radius, radius);
        const QPointF axis = rect.axis;
        painter_.drawPath(
            QTransform(axis.x(), axis.y(), -axis.y(), axis.x(), rect.center.x(), rect.center.y()).map(path));
    }
    if (spoke)
        line(rect.center, rect.center + rect.axis * (radius - 1), style.edge);
}

void Surface::polygon(std::span<const QPointF> corners, const ShapeStyle& style) {
    if (corners.empty())
        return;
    useStyle(style);
    if (!rasteriser_ || qAlpha(style.edge) == 0) {
        painter_.drawPolygon(corners.data(), int(corners.size()));
        return;
    }
    // The fill is much faster without antialiasing, and the edge hides its steps.
    painter_.setPen(Qt::NoPen);
    painter_.setRenderHint(QPainter::Antialiasing, false);
    painter_.drawPolygon(corners.data(), int(corners.size()));
    painter_.setRenderHint(QPainter::Antialiasing);
    polyline(corners, style.edge, style.edgeWidth + 0.2);
    line(corners.back(), corners.front(), style.edge, style.edgeWidth + 0.2);
}

void Surface::polygon(std::span<const std::vector<QPointF>> loops, const ShapeStyle& style) {
    QPainterPath path;
    for (const std::vector<QPointF>& loop : loops) {
        path.addPolygon(QPolygonF(QList<QPointF>(loop.begin(), loop.end())));
        path.closeSubpath();
    }
    useStyle(style);
    painter_.drawPath(path);
}

void Surface::convexPolygon(std::span<const QPointF> corners, const ShapeStyle& style) {
    const auto isNear = [&](QPointF corner) { return rasterises((corner - corners[0]).manhattanLength() / 2); };
    if (corners.size() >= 3 && corners.size() <= Rasteriser::kMaxCorners && std::ranges::all_of(corners, isNear))
        rasteriser_->polygon(corners, style);
    else
        polygon(corners, style);
}

bool Surface::clip(QPointF& from, QPointF& to) const {
    const QRectF bounds = rect_.adjusted(-8, -8, 8, 8);
    const QPointF along = to - from;
    double enter = 0;
    double leave = 1;
    const auto cut = [&](double start, double step, double low, double high) {
        if (step == 0)
            return low <= start && start <= high;
        const double a = (low - start) / step;
        const double b = (high - start) / step;
        enter = std::max(enter, std::min(a, b));
        leave = std::min(leave, std::max(a, b));
        return enter <= leave;
    };
    if (!cut(from.x(), along.x(), bounds.left(), bounds.right()) ||
        !cut(from.y(), along.y(), bounds.top(), bounds.bottom()))
        return false;
    to = from + along * leave;
    from += along * enter;
    return true;
}

void Surface::line(QPointF from, QPointF to, QRgb color, double width) {
    if (!clip(from, to))
        return;
    if (!rasteriser_) {
        useStyle({0, color, float(width)});
        painter_.drawLine(from, to);
    } else if (const double size = lengthOf(to - from); size > 0) {
        rasteriser_->box({(from + to) / 2, (to - from) / size, size / 2 + width / 8, width / 2},
                         ShapeStyle::solid(color));
    }
}

void Surface::polyline(std::span<const QPointF> points, QRgb color, double width) {
    if (!rasteriser_) {
        useStyle({0, color, float(width)});
        painter_.drawPolyline(points.data(), int(points.size()));
        return;
    }
    for (std::size_t from = 0, to = 1; to < points.size(); ++to) {
        const QPointF along = points[to] - points[from];
        const bool isLast = to + 1 == points.size();
        if (!isLast && along.manhattanLength() < 1.5)
            continue;
        line(points[std::exchange(from, to)], points[to], color, width);
        if (const QPointF next = isLast ? along : points[to + 1] - points[to];
            width >= kThinnestWithJoins && rect_.contains(points[to]) &&
            QPointF::dotProduct(along, next) < kSharpCosine * lengthOf(along) * lengthOf(next))
            capsule({.center = points[to], .halfWidth = width / 2}, ShapeStyle::solid(color), false);
    }
}

void Surface::dashedLine(QPointF from, QPointF to, QRgb color) {
    if (!clip(from, to))
        return;
    const int dashes = int(lengthOf(to - from) / 8) + 1;
    const QPointF step = (to - from) / dashes;
    for (int dash = 0; dash < dashes; ++dash)
        line(from + step * (dash + 0.2), from + step * (dash + 0.75), color);
}

void Surface::arrow(QPointF from, QPointF to, QRgb color) {
    const double size = lengthOf(to - from);
    if (size < 3)
        return;
    const QPointF head = (to - from) / size * std::min(8.0, size * 0.6);
    line(from, to - head * 0.8, color, 1.5);
    convexPolygon(std::array{to, to - head - sideways(head) * 0.45, to - head + sideways(head) * 0.45},
                  ShapeStyle::solid(color));
}

} // namespace topple
