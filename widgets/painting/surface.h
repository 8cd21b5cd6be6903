#pragma once

#include "widgets/painting/rasteriser.h"

#include <QPainter>

#include <optional>

namespace topple {

/// What the canvas draws on, in device-independent pixels. On an image, small shapes and lines go to the rasteriser;
/// the rest, and everything on another device, to QPainter.
class Surface {
public:
    /// The image must be Format_RGB32.
    explicit Surface(QImage& image);
    Surface(QPaintDevice& device, QSizeF size);

    QPainter& painter() { return painter_; }
    QRectF rect() const { return rect_; }
    /// Returns null if the surface is not an image.
    QImage* image() const { return rasteriser_ ? static_cast<QImage*>(painter_.device()) : nullptr; }
    /// Returns how many picture pixels to use for each pixel of the surface. SVG gets two, as people zoom into it.
    double pixelRatio() const { return rasteriser_ ? painter_.device()->devicePixelRatioF() : 2; }

    void box(const OrientedRect& rect, const ShapeStyle& style);
    void capsule(const OrientedRect& rect, const ShapeStyle& style, bool spoke = false);
    void disc(QPointF center, double radius, const ShapeStyle& style) {
        capsule({.center = center, .halfWidth = radius}, style);
    }
    void polygon(std::span<const QPointF> corners, const ShapeStyle& style);
    /// Paints a polygon with holes, as loopsOf() gives them.
    void polygon(std::span<const std::vector<QPointF>> loops, const ShapeStyle& style);
    /// The corners go counter-clockwise as seen.
    void convexPolygon(std::span<const QPointF> corners, const ShapeStyle& style);

    void line(QPointF from, QPointF to, QRgb color, double width = 1);
    void polyline(std::span<const QPointF> points, QRgb color, double width = 1);
    void dashedLine(QPointF from, QPointF to, QRgb color);
    void arrow(QPointF from, QPointF to, QRgb color);

private:
    bool rasterises(double halfWidth) const;
    void useStyle(const ShapeStyle& style);
    /// Returns false if nothing of the line shows.
    bool clip(QPointF& from, QPointF& to) const;

    std::optional<Rasteriser> rasteriser_;
    QPainter painter_;
    QRectF rect_;
};

inline QRgb withAlpha(QRgb color, int alpha) {
    return qRgba(qRed(color), qGreen(color), qBlue(color), alpha);
}

inline double lengthOf(QPointF v) {
    return std::sqrt(QPointF::dotProduct(v, v));
}

/// Turns the vector a quarter turn clockwise on screen.
inline QPointF sideways(QPointF v) {
    return {-v.y(), v.x()};
}

} // namespace topple
