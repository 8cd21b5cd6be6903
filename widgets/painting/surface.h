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
    /// Null on another device.
    QImage* image() const { return rasteriser_ ? static_cast<QImage*>(painter_.device()) : nullptr; }
    /// How many pixels a picture should have for each of these. SVG gets two, as it is zoomed into.
    double pixelRatio() const { return rasteriser_ ? painter_.device()->devicePixelRatioF() : 2; }

    void box(const Slab& slab, const Ink& ink);
    void capsule(const Slab& slab, const Ink& ink, bool spoke = false);
    void disc(QPointF center, double radius, const Ink& ink) { capsule({.center = center, .halfWidth = radius}, ink); }
    void polygon(std::span<const QPointF> corners, const Ink& ink);
    /// With holes, as loopsOf() gives them.
    void polygon(std::span<const std::vector<QPointF>> loops, const Ink& ink);
    /// The corners go counter-clockwise as seen.
    void convexPolygon(std::span<const QPointF> corners, const Ink& ink);

    void line(QPointF from, QPointF to, QRgb color, double width = 1);
    void polyline(std::span<const QPointF> points, QRgb color, double width = 1);
    void dashedLine(QPointF from, QPointF to, QRgb color);
    void arrow(QPointF from, QPointF to, QRgb color);

private:
    bool rasterises(double halfWidth) const;
    void useInk(const Ink& ink);
    /// False if nothing of the line shows.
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

/// A quarter turn clockwise as seen.
inline QPointF sideways(QPointF v) {
    return {-v.y(), v.x()};
}

} // namespace topple
